; What TypeScript adds to ecmascript.scm.

;; Classes, interfaces and signatures

(abstract_class_declaration
  name: (_) @name @declared_name body: (_) @body) @class @doubt.statement @owner
[(interface_declaration name: (_) @declared_name)
 (enum_declaration name: (_) @declared_name)] @declaration @doubt.class @owner
(type_alias_declaration name: (_) @declared_name value: (_) @value @type) @declaration @owner
(internal_module name: (_) @declared_name) @owner
[(interface_declaration) (enum_declaration) (type_alias_declaration) (ambient_declaration)
 (function_signature)] @doubt.statement
(enum_body name: (_) @declared_name) @owner
(enum_assignment name: (_) @declared_name value: (_) @value) @owner

[(public_field_definition name: (_) @declared_name)
 (property_signature name: (_) @declared_name)] @field @declaration @owner
(public_field_definition value: (_) @value) @owner
(public_field_definition
  name: (_) @name value: [(arrow_function) (function_expression !name)] @owner)
; `constructor(private age: number)` declares a field.
[(required_parameter [(accessibility_modifier) "readonly"] @_modifier . pattern: (_))
 (optional_parameter [(accessibility_modifier) "readonly"] @_modifier . pattern: (_))] @field

; An overload has no body, and shares its name with the function that has one.
(function_signature) @doubt.function
(class_body (method_signature) @doubt.method)
(abstract_method_signature name: (_) @name @declared_name) @method @owner
(interface_body (method_signature name: (_) @name @declared_name) @method @owner)
(object_type (method_signature name: (_) @name @declared_name) @method @owner)
[(function_signature parameters: (_ (_) @parameter))
 (method_signature parameters: (_ (_) @parameter))
 (abstract_method_signature parameters: (_ (_) @parameter))
 (call_signature parameters: (_ (_) @parameter))
 (construct_signature parameters: (_ (_) @parameter))
 (function_type parameters: (_ (_) @parameter))] @owner
[(required_parameter pattern: (_) @wrapped) (optional_parameter pattern: (_) @wrapped)] @owner
[(required_parameter value: (_) @value) (optional_parameter value: (_) @value)] @owner
(import_statement (import_require_clause (identifier) @declared_name)) @owner

;; Types

[(required_parameter type: (_ (_) @type))
 (optional_parameter type: (_ (_) @type))
 (public_field_definition type: (_ (_) @type))
 (property_signature type: (_ (_) @type))
 (index_signature type: (_ (_) @type))
 (as_expression (_) (_) @type .)
 (function_type return_type: (_) @type)
 (catch_clause type: (_ (_) @type))
 ; In `let a: A, b: B`, neither is the type of the whole declaration.
 (lexical_declaration . (_ type: (_ (_) @type)) .)
 (variable_declaration . (_ type: (_ (_) @type)) .)
 (function_declaration return_type: (_ (_) @type))
 (generator_function_declaration return_type: (_ (_) @type))
 (function_expression return_type: (_ (_) @type))
 (generator_function return_type: (_ (_) @type))
 (arrow_function return_type: (_ (_) @type))
 (method_definition return_type: (_ (_) @type))
 (function_signature return_type: (_ (_) @type))
 (method_signature return_type: (_ (_) @type))
 (abstract_method_signature return_type: (_ (_) @type))] @owner

(call_expression
  function: (non_null_expression [(identifier) @name (member_expression property: (_) @name)])
) @owner
