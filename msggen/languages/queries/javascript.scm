; What JavaScript adds to ecmascript.scm.

(field_definition property: (_) @declared_name) @field @declaration @owner
(field_definition value: (_) @value) @owner
(field_definition property: (_) @name value: [(arrow_function) (function_expression !name)] @owner)
