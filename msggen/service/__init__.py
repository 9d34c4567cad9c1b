"""The MCP server, through which a host that is not Python reaches the library."""
