-- Prints each of its callbacks, and then takes the actions that the case has for it.
local case = require "case"
local Probe = { properties = { label = "" } }

local operations = {}

function operations.setActive(step) case.entities[step.entity].active = step.value end
function operations.setEnabled(step) case.scripts[step.script].enabled = step.value end
function operations.setParent(step) case.entities[step.entity].parent = case.entities[step.parent] end
function operations.destroyEntity(step) case.entities[step.entity]:destroy() end
function operations.destroyScript(step) case.scripts[step.script]:destroy() end

function operations.addScript(step)
  case.scripts[step.label] = case.entities[step.entity]:addScript("probe.lua", { label = step.label })
end

function operations.createEntity(step)
  case.entities[step.name] = world:create {
    name = step.name,
    parent = case.entities[step.parent],
    policies = { "script" },
    components = { script = { { source = "probe.lua", properties = { label = step.label } } } },
  }
end

local function takeStock()
  case.entities, case.scripts = {}, {}
  for _, written in ipairs(case.scene) do
    case.entities[written.name] = world:find(written.name)
    for _, script in ipairs(case.entities[written.name]:scripts()) do
      case.scripts[script.label] = script
    end
  end
end

local function receive(self, callback)
  if not case.entities then takeStock() end
  if callback == "onAwake" then
    case.scripts[self.label], case.entities[self.entity.name] = self, self.entity
  end
  print(world.frame .. " " .. self.label .. " " .. callback)

  for _, action in ipairs(case.actions) do
    local isDue = action.script == self.label and action.on == callback and (action.frame or world.frame) == world.frame
    if isDue and not action.taken then
      action.taken = true
      for _, step in ipairs(action["do"]) do operations[step.op](step) end
    end
  end
end

for _, callback in ipairs { "onAwake", "onEnable", "onStart", "onUpdate", "onLateUpdate", "onBeginRender",
  "onEndRender", "onDisable", "onDestroy" } do
  Probe[callback] = function(self) receive(self, callback) end
end

return Probe
