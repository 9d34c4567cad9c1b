; Python 3. docs/extending.md says what the captures mean.

;; Functions and classes

(module) @scope
(function_definition name: (_) @name @declared_name body: (_) @body) @function @scope @owner
(class_definition name: (_) @name @declared_name body: (_) @body) @class @scope @owner
[(function_definition) (class_definition) (elif_clause)] @doubt.statement
(class_definition
  body: (block [
    (function_definition) @method @not.function @doubt.function
    (decorated_definition (function_definition) @method @not.function @doubt.function)
    (expression_statement (assignment) @field)]))
(function_definition name: (_) @_name (#eq? @_name "__init__")) @constructor
(lambda) @lambda @scope @doubt.function
(lambda body: (_) @body) @owner

[(function_definition parameters: (_ (_) @parameter))
 (lambda parameters: (_ (_) @parameter))] @owner
; A parameter owns its name, as it owns its type.
[(parameters (_) @declared_name @owner) (lambda_parameters (_) @declared_name @owner)]
[(keyword_separator) (positional_separator)] @not.parameter
[(function_definition return_type: (_) @type)
 (assignment type: (_) @type)
 (typed_parameter type: (_) @type)
 (typed_default_parameter type: (_) @type)] @owner

(module . (expression_statement . [(string) (concatenated_string)] @docstring))
(function_definition
  body: (block . (expression_statement . [(string) (concatenated_string)] @docstring)))
(class_definition
  body: (block . (expression_statement . [(string) (concatenated_string)] @docstring)))

;; Statements

[(expression_statement) (return_statement) (pass_statement) (break_statement)
 (continue_statement) (raise_statement) (assert_statement) (delete_statement) (global_statement)
 (nonlocal_statement) (type_alias_statement) (if_statement) (try_statement) (with_statement)
 (match_statement)] @statement
[(import_statement) (import_from_statement) (future_import_statement)] @import @statement
(block) @block
[(for_statement left: (_) @declared_name body: (_) @body)
 (while_statement condition: (_) @condition body: (_) @body)] @loop @statement @owner
[(if_statement condition: (_) @condition consequence: (_) @then_branch)
 (elif_clause condition: (_) @condition consequence: (_) @then_branch)] @owner
(if_statement alternative: (else_clause body: (_) @else_branch)) @owner
(match_statement body: (_ (case_clause) @case_branch)) @owner
(except_clause) @except_clause

;; Names and their values

(expression_statement (assignment right: (_)) @assignment)
(augmented_assignment right: (_) @value) @assignment @owner
(named_expression name: (_) @declared_name value: (_) @value) @doubt.assignment @owner
[(assignment left: (_) @declared_name)
 (as_pattern alias: (_) @declared_name)
 (import_statement name: (_) @declared_name)
 (import_from_statement name: (_) @declared_name)
 (type_alias_statement left: (_ [(identifier) @declared_name (_ . (identifier) @declared_name)]))
] @owner
[(assignment right: (_) @value)
 (keyword_argument value: (_) @value)
 (default_parameter name: (_) @wrapped value: (_) @value)
 (typed_default_parameter name: (_) @wrapped value: (_) @value)
 (pair value: (_) @value)
 (return_statement (_) @value)
 (type_alias_statement right: (_) @value)] @owner
(assignment
  left: [(attribute object: (_) @_self) (pattern_list (attribute object: (_) @_self))] @own_member
  (#eq? @_self "self")) @owner
[(pattern_list (_) @wrapped) (tuple_pattern (_) @wrapped) (list_pattern (_) @wrapped)
 (list_splat_pattern (_) @wrapped) (dictionary_splat_pattern (_) @wrapped)
 (typed_parameter . (_) @wrapped) (as_pattern_target . (_) @wrapped) (dotted_name . (_) @wrapped)
 (aliased_import alias: (_) @wrapped)] @owner

;; Expressions

(call) @call
(call function: [(identifier) @name (attribute attribute: (_) @name)]) @owner
(call arguments: [(argument_list (_) @argument) (generator_expression) @argument @bare]) @owner
(call
  function: (attribute object: (identifier) @_module attribute: (_) @_function)
  arguments: (argument_list . [(string) (concatenated_string)] @regex)
  (#eq? @_module "re")
  (#any-of? @_function
    "compile" "search" "match" "fullmatch" "split" "findall" "finditer" "sub" "subn"))

[(list (_) @element @wrapped) (tuple (_) @element @wrapped)
 (set (_) @element) (dictionary (_) @element) (expression_list (_) @element)] @owner
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)
] @comprehension @scope
(for_in_clause left: (_) @declared_name) @doubt.loop @owner
(if_clause) @doubt.condition
(conditional_expression . (_) . (_) @condition) @ternary @doubt.condition @owner
(binary_operator operator: ["+" "-" "*" "/" "//" "%" "**"]) @calculation
(comparison_operator) @comparison
