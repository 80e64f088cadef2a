-- The global `test`. The function that this returns makes a test into one that is called before each frame.
-- luacheck: globals test

---@type fun(name: string, amount: number), fun(x: number, y: number), fun(message: any), fun(): boolean
local setControl, moveMouse, noteFailure, hasQuit = ...
local error, tostring, type, wrap, xpcall, yield = error, tostring, type, coroutine.wrap, xpcall, coroutine.yield

local USUAL_PATIENCE <const> = 600
local DEEPEST_SHOWN <const> = 3

---@param value any
---@param depth integer?
---@return string
local function shown(value, depth)
  if type(value) ~= "table" or depth == DEEPEST_SHOWN then
    return type(value) == "string" and ("%q"):format(value) or tostring(value)
  end

  local parts = {}
  for key, part in pairs(value) do
    parts[#parts + 1] = (key == #parts + 1 and "" or tostring(key) .. " = ") .. shown(part, (depth or 0) + 1)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

---@param a any
---@param b any
---@return boolean
local function same(a, b)
  if a == b or type(a) ~= "table" or type(b) ~= "table" then
    return a == b
  end

  for key, part in pairs(a) do
    if not same(part, b[key]) then
      return false
    end
  end
  for key in pairs(b) do
    if a[key] == nil then
      return false
    end
  end
  return true
end

test = { mouse = moveMouse, axis = setControl, hasQuit = hasQuit }

function test.wait(frames)
  for _ = 1, frames or 1 do
    yield()
  end
end

function test.waitUntil(condition, frames)
  for _ = 1, frames or USUAL_PATIENCE do
    if condition() then
      return
    end
    yield()
  end
  if not condition() then
    error(("what it waited for did not happen within %d frames"):format(frames or USUAL_PATIENCE), 2)
  end
end

function test.press(name)
  setControl(name, 1)
end

function test.release(name)
  setControl(name, 0)
end

function test.tap(name)
  setControl(name, 1)
  yield()
  setControl(name, 0)
  yield()
end

function test.click(x, y)
  moveMouse(x, y)
  test.tap("mouse_left")
end

function test.load(scene)
  world:load(scene)
  yield()
end

function test.equal(found, expected)
  if not same(found, expected) then
    error(("expected %s, found %s"):format(shown(expected), shown(found)), 2)
  end
end

function test.near(found, expected, within)
  local apart = math.huge
  if type(found) == type(expected) then
    apart = type(found) == "number" and math.abs(found - expected) or found:distance(expected)
  end
  if apart ~= apart or apart > (within or 0.001) then
    error(("expected %s within %s, found %s"):format(shown(expected), within or 0.001, shown(found)), 2)
  end
end

---@param body function
---@return fun(): boolean? isOver
return function(body)
  local isOver = false
  local resume = wrap(function()
    local succeeded, message = xpcall(body, noteFailure)
    if not succeeded then
      noteFailure(message)
    end
    isOver = true
  end)

  return function()
    if resume() ~= nil then
      error("a test waits with test.wait or test.waitUntil, and not with a timer", 0)
    end
    return isOver
  end
end
