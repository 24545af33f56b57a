-- Opens main.ts with the set-up that docs/tools.md gives, and prints what the editor then has.
local PATIENCE = 60000

vim.lsp.config("medlar", {
  cmd = { arg[1], "lsp" },
  filetypes = { "typescript", "javascript" },
  root_markers = { "package.json", ".git" },
})
vim.lsp.enable("medlar")
vim.cmd("filetype on | edit main.ts")

local function await(what, has_happened)
  assert(vim.wait(PATIENCE, has_happened), "no " .. what)
end

await("diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0)[1]
local underlined = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]

vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.end_col + 3 })
local client = vim.lsp.get_clients({ bufnr = 0 })[1]
local position = vim.lsp.util.make_position_params(0, client.offset_encoding)
local hover = client:request_sync("textDocument/hover", position, PATIENCE, 0).result.contents.value

vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
vim.lsp.buf.code_action({ apply = true })
await("fix", function() return #vim.diagnostic.get(0) == 0 end)

local fixed = vim.api.nvim_get_current_line()
io.stdout:write(vim.json.encode({ code = found.code, underlined = underlined, hover = hover, fixed = fixed }))
