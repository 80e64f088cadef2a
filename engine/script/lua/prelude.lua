-- Takes from the standard library what could reach outside the sandbox, or hang it.
-- luacheck: globals coroutine dofile loadfile load os string xpcall

---@type fun(): boolean
local isLate = ...
local error, pcall, rawLoad, rawXpcall, select = error, pcall, load, xpcall, select

dofile, loadfile, string.dump = nil, nil, nil
os = { clock = os.clock, date = os.date, difftime = os.difftime, time = os.time }

---Takes only text, since crafted bytecode can corrupt memory. The chunk cannot pass for a file.
---@param chunk string|function
---@param name string?
function load(chunk, name, _, ...)
  name = type(name) == "string" and name:gsub("^@", "=") or nil
  if select("#", ...) > 0 then
    return rawLoad(chunk, name, "t", (...))
  end
  return rawLoad(chunk, name, "t")
end

---After a timeout the handler would run with hooks off, so it is skipped.
---@param body function
---@param handler fun(message: any): any
function xpcall(body, handler, ...)
  return rawXpcall(body, function(message)
    if isLate() then
      return message
    end
    return handler(message)
  end, ...)
end

---@param succeeded boolean
local function passOn(succeeded, ...)
  if not succeeded then
    error((...), 0)
  end
  return ...
end

-- A timeout would leave a coroutine with hooks off while it closes its variables. Inside a pcall, it doesn't.
for _, name in ipairs { "create", "wrap" } do
  local make = coroutine[name]
  coroutine[name] = function(body)
    if type(body) ~= "function" then
      error("a coroutine needs a function", 2)
    end
    return make(function(...) return passOn(pcall(body, ...)) end)
  end
end

-- Runs are repeatable unless a script picks a seed of its own.
math.randomseed(0)
