-- The global `timer`. Each script has a list of tasks, which the function that this returns advances.
-- luacheck: globals timer

---@type fun(): Task[], fun(name: string, part: number): number
local tasksOfRunningScript, eased = ...
local error, math, pcall, setmetatable, type = error, math, pcall, setmetatable, type
local coroutine, yield = coroutine, coroutine.yield

-- Sums of frames must not miss a round time by their rounding.
local TOLERANCE <const> = 1e-9
local MOST_WAITS_IN_FRAME <const> = 100

local Task = { done = false }
Task.__index = Task

function Task:cancel()
  self.done = true
end

---@param value any
---@param wanted string
---@param name string
local function check(value, wanted, name)
  if type(value) ~= wanted or value ~= value then
    error(("%s: expected a %s, found %s"):format(name, wanted, value ~= value and "NaN" or type(value)), 3)
  end
end

---@param task table
---@param advance fun(task: table, seconds: number)
---@param options TimerOptions?
---@return Task
local function add(task, advance, options)
  local tasks = tasksOfRunningScript()
  task.advance, task.real = advance, options and options.real
  tasks[#tasks + 1] = setmetatable(task, Task)
  return task
end

---@param task table
---@param seconds number
local function countDown(task, seconds)
  task.left = task.left - seconds
  while task.left <= TOLERANCE and not task.done do
    task.done = not task.period
    task.left = task.left + (task.period or 0)
    task.action()
  end
end

---@param task table
---@param part number
local function show(task, part)
  task.object[task.field] = task.from + (task.to - task.from) * part
end

---@param task table
---@param seconds number
local function move(task, seconds)
  task.elapsed = task.elapsed + seconds
  task.done = task.elapsed >= task.seconds - TOLERANCE
  if task.done then
    task.object[task.field] = task.to
  elseif seconds > 0 then
    -- An ease may overshoot what the field takes.
    local part = eased(task.ease, task.elapsed / task.seconds)
    if (part >= 0 and part <= 1) or not pcall(show, task, part) then
      show(task, math.min(math.max(part, 0), 1))
    end
  end
end

---@param task table
---@param seconds number
local function resume(task, seconds)
  local awaited = task.awaited
  if type(awaited) == "number" then
    task.awaited = awaited - seconds
    if task.awaited > TOLERANCE then
      return
    end
  elseif awaited and not (type(awaited) == "function" and awaited() or type(awaited) == "table" and awaited.done) then
    return
  end

  -- What a wait has run over is taken off the next, so that a loop of them keeps time at any frame rate.
  local late = type(awaited) == "number" and task.awaited or 0
  for _ = 1, MOST_WAITS_IN_FRAME do
    local succeeded, result = coroutine.resume(task.thread)
    task.done = task.done or coroutine.status(task.thread) == "dead"
    if not succeeded then
      error(result, 0)
    end
    task.awaited = type(result) == "number" and result + math.max(late, -seconds) or result
    if task.done or type(result) ~= "number" or result < 0.001 or task.awaited > TOLERANCE then
      return
    end
    late = task.awaited
  end
end

timer = {}

function timer.after(seconds, action, options)
  check(seconds, "number", "seconds")
  check(action, "function", "action")
  return add({ left = seconds, action = action }, countDown, options)
end

function timer.every(seconds, action, options)
  check(seconds, "number", "seconds")
  check(action, "function", "action")
  if seconds < 0.001 then
    error("seconds: must be at least 0.001", 2)
  end
  return add({ left = seconds, period = seconds, action = action }, countDown, options)
end

function timer.tween(object, field, to, seconds, options)
  check(field, "string", "field")
  check(seconds, "number", "seconds")
  local from, ease = object[field], options and options.ease or "linear"
  if type(from) ~= type(to) or (type(to) ~= "number" and type(to) ~= "userdata") then
    error(("a tween goes between two numbers, vectors or colours, not from %s to %s"):format(type(from), type(to)), 2)
  end
  eased(ease, 0)
  return add({ object = object, field = field, from = from, to = to, seconds = seconds, elapsed = 0, ease = ease },
    move, options)
end

function timer.start(body, options)
  check(body, "function", "body")
  local task = add({ thread = coroutine.create(body) }, resume, options)
  resume(task, 0)
  return task
end

function timer.wait(what)
  if not coroutine.isyieldable() then
    error("timer.wait works only within a function that timer.start runs", 2)
  end
  if what ~= nil and type(what) ~= "function" and type(what) ~= "table" then
    check(what, "number", "seconds")
  end
  yield(what)
end

---Tasks that are added meanwhile wait for the next frame.
---@param tasks table[]
---@param script Script
---@param seconds number
---@param realSeconds number
return function(tasks, script, seconds, realSeconds)
  for index = 1, #tasks do
    local task = tasks[index]
    if not task.done and script.enabled and script.entity.activeInHierarchy then
      task:advance(task.real and realSeconds or seconds)
    end
  end

  local kept = 0
  for index = 1, #tasks do
    local task = tasks[index]
    tasks[index] = nil
    if not task.done then
      kept = kept + 1
      tasks[kept] = task
    end
  end
end
