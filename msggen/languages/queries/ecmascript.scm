; What JavaScript and TypeScript share. docs/extending.md says what the captures mean.

;; Functions and classes

[(function_declaration name: (_) @name @declared_name body: (_) @body)
 (generator_function_declaration name: (_) @name @declared_name body: (_) @body)
] @function @doubt.statement @owner
[(function_expression body: (_) @body) (generator_function body: (_) @body)] @function @owner
(arrow_function body: (_) @body) @function @lambda @owner
(class_declaration name: (_) @name @declared_name body: (_) @body) @class @doubt.statement @owner
(class body: (_) @body) @class @owner
(method_definition name: (_) @name @declared_name body: (_) @body) @method @doubt.function @owner
(class_body (method_definition name: (_) @_name (#eq? @_name "constructor")) @constructor)
(decorator) @decorator

; One with no name of its own takes the name that it is assigned to.
[(function_expression name: (_) @name) (generator_function name: (_) @name) (class name: (_) @name)
] @owner
(variable_declarator
  name: (identifier) @name
  value: [(arrow_function) (function_expression !name) (generator_function !name) (class !name)
  ] @owner)
(assignment_expression
  left: [(identifier) @name (member_expression property: (_) @name)]
  right: [(arrow_function) (function_expression !name) (generator_function !name) (class !name)
  ] @owner)
(pair
  key: (_) @name
  value: [(arrow_function) (function_expression !name) (generator_function !name) (class !name)
  ] @owner)

[(function_declaration parameters: (_ (_) @parameter))
 (generator_function_declaration parameters: (_ (_) @parameter))
 (function_expression parameters: (_ (_) @parameter))
 (generator_function parameters: (_ (_) @parameter))
 (method_definition parameters: (_ (_) @parameter))
 (arrow_function parameters: (_ (_) @parameter))
 (arrow_function parameter: (_) @parameter @declared_name)
 (catch_clause parameter: (_) @parameter @declared_name)] @owner
; A parameter owns its name, as it owns its type.
(formal_parameters (_) @declared_name @owner)

;; Statements

[(expression_statement) (return_statement) (break_statement) (continue_statement)
 (throw_statement) (switch_statement) (try_statement) (debugger_statement) (with_statement)
] @statement
(program [(lexical_declaration) (variable_declaration)] @statement)
(statement_block [(lexical_declaration) (variable_declaration)] @statement)
(switch_case [(lexical_declaration) (variable_declaration)] @statement)
(switch_default [(lexical_declaration) (variable_declaration)] @statement)
(export_statement) @doubt.statement
(statement_block) @block
[(for_statement body: (_) @body)
 (for_in_statement body: (_) @body)
 (while_statement condition: (_ (_) @condition) body: (_) @body)
 (do_statement body: (_) @body condition: (_ (_) @condition))] @loop @statement @owner
(for_statement condition: (_) @condition) @owner
(if_statement condition: (_ (_) @condition) consequence: (_) @then_branch) @statement @owner
(if_statement alternative: (_ (_) @else_branch)) @owner
(switch_statement body: (_ (_) @case_branch)) @owner
(catch_clause) @except_clause

(import_statement) @import @statement
([(lexical_declaration (_ value: [(_ function: (_) @_call) (_ object: (_ function: (_) @_call))]))
  (variable_declaration (_ value: [(_ function: (_) @_call) (_ object: (_ function: (_) @_call))]))
 ] @import
  (#eq? @_call "require"))

;; Names and their values

[(lexical_declaration) (variable_declaration)] @declaration
[(lexical_declaration (_ name: (_) @declared_name))
 (variable_declaration (_ name: (_) @declared_name))
 (for_in_statement kind: _ left: (_) @declared_name)
 (import_statement (import_clause) @declared_name)] @owner
[(array_pattern (_) @wrapped) (object_pattern (_) @wrapped) (rest_pattern (_) @wrapped)
 (pair_pattern value: (_) @wrapped)
 (import_clause (_) @wrapped) (named_imports (_) @wrapped) (namespace_import (_) @wrapped)
 (import_specifier (identifier) @wrapped .)] @owner

[(assignment_expression right: (_) @value)
 (augmented_assignment_expression right: (_) @value)] @assignment @owner
(variable_declarator value: (_) @value) @doubt.assignment @owner
[(pair value: (_) @value)
 (return_statement (_) @value)
 (assignment_pattern left: (_) @wrapped right: (_) @value)
 (object_assignment_pattern left: (_) @wrapped right: (_) @value)] @owner
(assignment_expression left: (member_expression object: (this)) @own_member) @owner

;; Expressions

(call_expression) @call
(call_expression function: [(identifier) @name (member_expression property: (_) @name)]) @owner
(new_expression) @doubt.call
[(call_expression arguments: (arguments (_) @argument))
 (new_expression arguments: (arguments (_) @argument))] @owner
(regex) @regex
(new_expression
  constructor: (identifier) @_class
  arguments: (_ . [(string) (template_string)] @regex)
  (#eq? @_class "RegExp"))

[(array (_) @element) (object (_) @element)] @owner
(ternary_expression condition: (_) @condition) @ternary @doubt.condition @owner
(binary_expression operator: ["+" "-" "*" "/" "%" "**"]) @calculation
(binary_expression operator: ["<" ">" "<=" ">=" "==" "!=" "===" "!=="]) @comparison
