; C, and what C++ shares with it. docs/extending.md says what the captures mean.

;; Functions and structs

(function_definition declarator: (_) @name @declared_name) @function @owner
(function_definition body: (_) @body) @owner
(declaration declarator: (function_declarator) @doubt.function)
(function_definition
  declarator: [
    (function_declarator parameters: (_ (_) @parameter))
    (_ (function_declarator parameters: (_ (_) @parameter)))
    (_ (pointer_declarator (function_declarator parameters: (_ (_) @parameter))))]) @owner
(declaration
  declarator: [
    (function_declarator parameters: (_ (_) @parameter))
    (_ (function_declarator parameters: (_ (_) @parameter)))
    (_ (pointer_declarator (function_declarator parameters: (_ (_) @parameter))))]) @owner
(field_declaration
  declarator: [
    (function_declarator parameters: (_ (_) @parameter))
    (_ (function_declarator parameters: (_ (_) @parameter)))
    (_ (pointer_declarator (function_declarator parameters: (_ (_) @parameter))))]) @owner
(struct_specifier body: (_)) @record
[(struct_specifier name: (_) @name @declared_name body: (_))
 (union_specifier name: (_) @declared_name body: (_))
 (enum_specifier name: (_) @declared_name body: (_))] @owner

; The parser takes a macro with a block after it for a function.
(compound_statement (function_definition declarator: (_) @misread))
(function_definition declarator: [(identifier) (parenthesized_declarator)] @misread)

;; Statements

[(expression_statement) (return_statement) (break_statement) (continue_statement)
 (goto_statement) (switch_statement)] @statement
(compound_statement (declaration) @statement)
(case_statement (declaration) @statement)
(compound_statement) @block
[(for_statement body: (_) @body)
 (while_statement condition: (_ (_) @condition .) body: (_) @body)
 (do_statement body: (_) @body condition: (_ (_) @condition))] @loop @statement @owner
(for_statement condition: (_) @condition) @owner
(if_statement condition: (_ (_) @condition .) consequence: (_) @then_branch) @statement @owner
(if_statement alternative: (_ (_) @else_branch)) @owner
(switch_statement body: (_ (case_statement) @case_branch)) @owner

;; Names, their types and their values

[(declaration) (type_definition)] @declaration
(field_declaration) @declaration @field
[(declaration declarator: (_) @declared_name)
 (field_declaration declarator: (_) @declared_name)
 (type_definition declarator: (_) @declared_name)
 (parameter_declaration declarator: (_) @declared_name)
 (enumerator name: (_) @declared_name)
 (preproc_def name: (_) @declared_name)
 (preproc_function_def name: (_) @declared_name)] @owner
[(function_declarator declarator: (_) @wrapped)
 (pointer_declarator declarator: (_) @wrapped)
 (array_declarator declarator: (_) @wrapped)
 (parenthesized_declarator (_) @wrapped)
 (field_designator (_) @wrapped)] @owner

[(function_definition type: (_) @type)
 (declaration type: (_) @type)
 (field_declaration type: (_) @type)
 (parameter_declaration type: (_) @type)
 (type_definition type: (_) @type)
 (cast_expression type: (_) @type)] @owner
; In `const char *name`, the type is more than the `char` that the parser gives.
(_ (type_qualifier) type: (_) @not.type)
(_
  type: (_) @not.type
  [(type_qualifier) (pointer_declarator) (abstract_pointer_declarator) (array_declarator)
   (init_declarator declarator: [(pointer_declarator) (array_declarator)])])

(assignment_expression right: (_) @value) @assignment @owner
(init_declarator declarator: (_) @wrapped value: (_) @value) @doubt.assignment @owner
[(initializer_pair value: (_) @value)
 (enumerator value: (_) @value)
 (preproc_def value: (_) @value)
 (return_statement (_) @value)] @owner

;; Expressions

(call_expression function: [(field_expression field: (_) @name) (identifier) @name]) @owner
(call_expression) @call
(preproc_arg) @doubt.call
(call_expression arguments: (_ (_) @argument)) @owner
(call_expression
  function: (identifier) @_function
  arguments: (_ (string_literal) @regex)
  (#eq? @_function "regcomp"))

(initializer_list (_) @element) @owner
(conditional_expression condition: (_) @condition) @ternary @doubt.condition @owner
(binary_expression operator: ["+" "-" "*" "/" "%"]) @calculation
(binary_expression operator: ["<" ">" "<=" ">=" "==" "!="]) @comparison
