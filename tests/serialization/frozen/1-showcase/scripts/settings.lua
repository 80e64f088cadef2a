-- A module is loaded once, so what it holds outlasts `world:load`.

---@class Settings
---@field detail? "high"|"low" Nil until the player or a slow machine has chosen.
local settings = {}

return settings
