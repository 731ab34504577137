"""`lorelaw lsp`: the Language Server Protocol over `lorelaw.compiler.editor`."""
