; Java. docs/extending.md says what the captures mean.

;; Classes and methods

(class_declaration name: (_) @name @declared_name body: (_) @body) @class @owner
(record_declaration name: (_) @name @declared_name) @record @doubt.class @owner
[(interface_declaration name: (_) @declared_name)
 (enum_declaration name: (_) @declared_name)] @declaration @doubt.class @owner
(record_declaration parameters: (_ (_) @field))

(method_declaration type: (_) @type name: (_) @name @declared_name) @method @owner
(method_declaration body: (_) @body) @owner
[(constructor_declaration name: (_) @name body: (_) @body)
 (compact_constructor_declaration name: (_) @name body: (_) @body)] @constructor @method @owner
[(constructor_declaration) (compact_constructor_declaration)] @doubt.method
(lambda_expression body: (_) @body) @lambda @owner

[(method_declaration parameters: (_ (_) @parameter))
 (constructor_declaration parameters: (_ (_) @parameter))
 (catch_clause (catch_formal_parameter) @parameter)
 (lambda_expression
   parameters: [
     (identifier) @parameter @declared_name
     (inferred_parameters (_) @parameter @declared_name)
     (formal_parameters (_) @parameter)])] @owner

;; Statements

[(expression_statement) (return_statement) (break_statement) (continue_statement)
 (throw_statement) (assert_statement) (yield_statement) (try_statement)
 (try_with_resources_statement) (synchronized_statement) (package_declaration)] @statement
(import_declaration) @import @statement
(program [(local_variable_declaration) (switch_expression)] @statement)
(block [(local_variable_declaration) (switch_expression)] @statement)
(constructor_body [(local_variable_declaration) (switch_expression)] @statement)
(switch_block_statement_group [(local_variable_declaration) (switch_expression)] @statement)
[(block) (constructor_body)] @block
[(for_statement body: (_) @body)
 (enhanced_for_statement type: (_) @type name: (_) @declared_name body: (_) @body)
 (while_statement condition: (_ (_) @condition) body: (_) @body)
 (do_statement body: (_) @body condition: (_ (_) @condition))] @loop @statement @owner
(for_statement condition: (_) @condition) @owner
(if_statement condition: (_ (_) @condition) consequence: (_) @then_branch) @statement @owner
(if_statement alternative: (_) @else_branch) @owner
(switch_expression body: (_ (_) @case_branch)) @owner
(catch_clause) @except_clause

;; Names, their types and their values

(local_variable_declaration type: (_) @type) @declaration @owner
[(field_declaration type: (_) @type)
 (constant_declaration type: (_) @type)] @declaration @field @owner
[(local_variable_declaration declarator: (_ name: (_) @declared_name))
 (field_declaration declarator: (_ name: (_) @declared_name))
 (constant_declaration declarator: (_ name: (_) @declared_name))
 (spread_parameter (variable_declarator name: (_) @declared_name))
 (formal_parameter type: (_) @type name: (_) @declared_name)
 (catch_formal_parameter (catch_type) @type name: (_) @declared_name)
 (resource type: (_) @type name: (_) @declared_name value: (_) @value)
 (enum_constant name: (_) @declared_name)
 (cast_expression type: (_) @type)] @owner
; In `int marks[]`, the type is more than the `int` that the parser gives.
[(local_variable_declaration type: (_) @not.type declarator: (_ dimensions: (_)))
 (field_declaration type: (_) @not.type declarator: (_ dimensions: (_)))
 (constant_declaration type: (_) @not.type declarator: (_ dimensions: (_)))
 (formal_parameter type: (_) @not.type dimensions: (_))]

(assignment_expression right: (_) @value) @assignment @owner
(variable_declarator value: (_) @value) @doubt.assignment @owner
(return_statement (_) @value) @owner

;; Expressions

(method_invocation name: (_) @name) @call @owner
(object_creation_expression) @doubt.call
(explicit_constructor_invocation) @statement @doubt.call
[(method_invocation arguments: (_ (_) @argument))
 (object_creation_expression arguments: (_ (_) @argument))
 (explicit_constructor_invocation arguments: (_ (_) @argument))
 (enum_constant arguments: (_ (_) @argument))] @owner
(method_invocation
  object: (identifier) @_class name: (_) @_method arguments: (_ . (string_literal) @regex)
  (#eq? @_class "Pattern")
  (#eq? @_method "compile"))
(method_invocation
  name: (_) @_method arguments: (_ . (string_literal) @regex)
  (#any-of? @_method "matches" "replaceAll" "replaceFirst"))

(array_initializer (_) @element) @owner
(ternary_expression condition: (_) @condition) @ternary @doubt.condition @owner
(binary_expression operator: ["+" "-" "*" "/" "%"]) @calculation
(binary_expression operator: ["<" ">" "<=" ">=" "==" "!="]) @comparison
