-- Starts `cardwright lsp` for scripts, scenarios and deck lists. For Neovim 0.7 and later.
local client
vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = { "*.rhai", "*.scenario", "*/decks/*" },
  callback = function(event)
    local start = vim.lsp.start or vim.lsp.start_client
    client = client or start({ name = "cardwright", cmd = { "cardwright", "lsp" } })
    vim.lsp.buf_attach_client(event.buf, client)
  end,
})
