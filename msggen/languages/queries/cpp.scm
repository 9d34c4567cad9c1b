; What C++ adds to c.scm.

;; Classes and their members

(class_specifier body: (_) @body) @class @owner
(class_specifier name: (_) @name @declared_name body: (_)) @owner
(function_definition type: (class_specifier)) @misread

(field_declaration_list [
  (function_definition) @method @not.function @doubt.function
  (template_declaration (function_definition) @method @not.function @doubt.function)])
(function_definition declarator: (_ declarator: (qualified_identifier) @doubt.method))
(field_declaration declarator: (function_declarator) @doubt.method)
(field_declaration
  declarator: [
    (function_declarator declarator: [(field_identifier) (operator_name)])
    (_ (function_declarator declarator: [(field_identifier) (operator_name)]))
    (_ (_ (function_declarator declarator: [(field_identifier) (operator_name)])))]) @not.field

; A constructor has no type, and is neither a destructor nor a conversion.
(field_declaration_list [
  (function_definition !type declarator: (function_declarator declarator: (identifier))) @constructor
  (template_declaration
    (function_definition !type declarator: (function_declarator)) @constructor)])
(function_definition
  !type
  declarator: (function_declarator
    declarator: (qualified_identifier name: [(identifier) (_ name: (identifier))]))) @constructor

(lambda_expression body: (_) @body) @lambda @doubt.function @owner
(lambda_expression declarator: (_ parameters: (_ (_) @parameter))) @owner

;; Statements

[(try_statement) (throw_statement) (co_return_statement) (co_yield_statement)] @statement
(for_range_loop
  type: (_) @type declarator: (_) @declared_name body: (_) @body) @loop @statement @owner
(catch_clause) @except_clause
(catch_clause parameters: (_ (_) @parameter)) @owner

;; Names, their types and their values

(alias_declaration name: (_) @declared_name type: (_) @value) @declaration @owner
[(namespace_definition name: (_) @declared_name)
 (optional_parameter_declaration declarator: (_) @declared_name)] @owner
[(reference_declarator (_) @wrapped)
 (structured_binding_declarator (_) @wrapped)
 (qualified_identifier name: (_) @wrapped)
 (template_function name: (_) @wrapped)
 (template_method name: (_) @wrapped)] @owner

(optional_parameter_declaration type: (_) @type default_value: (_) @value) @owner
(_
  type: (_) @not.type
  [(reference_declarator) (abstract_reference_declarator)
   (init_declarator declarator: (reference_declarator))])
(field_declaration default_value: (_) @value) @owner

;; Expressions

(call_expression function: [(qualified_identifier) (template_function)] @name) @owner
(new_expression) @doubt.call
(new_expression arguments: (argument_list (_) @argument)) @owner
; Whether `Point p(1, 2)` is a call, people disagree.
(init_declarator value: (argument_list) @not.value @doubt.call @doubt.argument)
(binary_expression operator: "<=>") @comparison
([(call_expression
    function: (_) @_type
    arguments: (_ . [(string_literal) (raw_string_literal)] @regex))
  (declaration
    type: (_) @_type
    declarator: (init_declarator value: (_ . [(string_literal) (raw_string_literal)] @regex)))]
  (#any-of? @_type "regex" "std::regex"))
