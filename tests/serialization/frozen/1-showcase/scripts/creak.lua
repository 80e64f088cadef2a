-- Plays the entity's sound at each event of its timeline.

---@class Creak: Script
local Creak = {}

function Creak:onTimelineEvent()
  self.entity:playSound()
end

return Creak
