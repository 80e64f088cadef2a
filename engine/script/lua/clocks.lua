-- Passes each reading of the time through the host, so that a replay can give the same one.
-- luacheck: globals os

---@type fun(reading: number): number
local pass = ...
local clock, date, time, floor = os.clock, os.date, os.time, math.floor

local function now()
  return floor(pass(time()))
end

os = {
  difftime = os.difftime,
  clock = function() return pass(clock()) end,
  time = function(moment) return moment and time(moment) or now() end,
  date = function(format, moment) return date(format, moment or now()) end,
}
