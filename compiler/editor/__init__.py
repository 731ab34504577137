"""What an editor asks about rule files, in offsets and plain values. The protocol is `lorelaw.cli.lsp`."""
