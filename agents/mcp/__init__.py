"""The MCP server: the service's commands as a fixed list of tools."""
