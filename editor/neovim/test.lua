-- Works on a small set in a real Neovim, with `cardwright` on the PATH:
--   nvim --headless --clean -c "luafile editor/neovim/test.lua"

local here = debug.getinfo(1, "S").source:match("^@(.*/)")
local folder = vim.fn.tempname() .. "/my set"

local function eventually(what, holds)
  assert(vim.wait(60000, holds, 20), "never came: " .. what)
end

local function line(buffer, number)
  return vim.api.nvim_buf_get_lines(buffer, number - 1, number, true)[1]
end

local function go_to(word)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search(word, "c") > 0, word)
end

local function ask(method, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000))
  return assert(reply.result, method .. ": " .. vim.inspect(reply))
end

local function work()
  dofile(here .. "cardwright.lua")
  vim.fn.mkdir(folder .. "/tests", "p")
  vim.fn.writefile({ 'spell("Zäp 😀").cost(1).cast(|| damage("enemy hero", 2));' }, folder .. "/cards.rhai")
  local steps = { "sandbox", 'add p1 hand "Zäp 😀"', 'play "Zäp 😀"', "expect p2.hero.health == 28" }
  vim.fn.writefile(steps, folder .. "/tests/zap.scenario")
  vim.cmd("edit " .. vim.fn.fnameescape(folder .. "/tests/zap.scenario"))
  local scenario = vim.api.nvim_get_current_buf()
  vim.cmd("edit " .. vim.fn.fnameescape(folder .. "/cards.rhai"))
  local script = vim.api.nvim_get_current_buf()

  vim.cmd("s/enemy/enmy/")
  eventually("a problem in unsaved text", function() return #vim.diagnostic.get(script) == 1 end)
  local problem = vim.diagnostic.get(script)[1]
  assert(line(script, 1):sub(problem.col + 1, problem.end_col) == "enmy", vim.inspect(problem))

  go_to("enmy")
  local at = vim.lsp.util.make_position_params(0, "utf-16").position
  local fixes = ask("codeAction", { range = { start = at, ["end"] = at }, context = { diagnostics = {} } })
  vim.lsp.util.apply_workspace_edit(fixes[1].edit, "utf-16")
  assert(line(script, 1):find('"enemy hero"'), line(script, 1))
  eventually("the end of the problem", function() return #vim.diagnostic.get(script) == 0 end)

  go_to("hero")
  local labels = vim.tbl_map(function(item) return item.label end, ask("completion"))
  assert(vim.tbl_contains(labels, "minion") and not vim.tbl_contains(labels, "summon"))
  assert(ask("signatureHelp").signatures[1].label == "damage(cards, number)")
  go_to("Zäp")
  assert(ask("hover").contents.value:find("cost 1"))
  assert(ask("documentSymbol")[1].name == "Zäp 😀")

  vim.cmd("s/, 2/, 3/ | write")
  eventually("the failing scenario", function() return #vim.diagnostic.get(scenario) == 1 end)
  assert(vim.diagnostic.get(scenario)[1].lnum == 3)

  go_to("Zäp")
  vim.lsp.buf.rename("Jolt")
  eventually("the new name", function() return line(scenario, 3) == 'play "Jolt"' end)
  vim.api.nvim_set_current_buf(scenario)
  go_to("Jolt")
  vim.lsp.buf.definition()
  eventually("the definition", function() return vim.api.nvim_get_current_buf() == script end)
end

local passed, why = xpcall(work, debug.traceback)
print(passed and "Neovim: all passed\n" or why)
vim.cmd(passed and "qall!" or "cquit!")
