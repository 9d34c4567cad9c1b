-- For init.lua, in Neovim 0.11 or later.
vim.lsp.config("msggen", { cmd = { "msggen-tutor", "lsp" }, filetypes = { "pascal" } })
vim.lsp.enable("msggen")
vim.diagnostic.config({ virtual_text = true, update_in_insert = true })
