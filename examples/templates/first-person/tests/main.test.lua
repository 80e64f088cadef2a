-- `diorama test` runs each of these functions in a fresh game. Game > Run Tests does so in the editor.
local tests = {}

---@return Entity player Once it stands on the floor.
local function landedPlayer()
  local player = world:find("Player")
  test.waitUntil(function() return player:isGrounded() end)
  return player
end

function tests.the_player_walks_and_runs()
  local player = landedPlayer()
  test.press("forward")
  test.wait(20)
  test.near(player:velocity(), vec3(0, 0, -4), 0.1)

  test.press("run")
  test.wait(20)
  test.near(player:velocity(), vec3(0, 0, -7), 0.1)
end

function tests.the_player_jumps_and_lands()
  local player = landedPlayer()
  test.tap("jump")
  test.waitUntil(function() return player:worldPosition().y > 1 end, 30)
  test.waitUntil(function() return player:isGrounded() end, 60)
end

function tests.the_player_walks_where_the_camera_looks()
  local player = landedPlayer()
  test.axis("look_right", 1)
  test.wait(36)
  test.axis("look_right", 0)
  test.press("forward")
  test.wait(20)
  test.near(player:velocity(), vec3(4, 0, 0), 0.3)
end

function tests.a_player_who_falls_off_comes_back()
  local player = landedPlayer()
  local home = player:worldPosition()
  player:setWorldPosition(vec3(1000, 0, 0))
  test.waitUntil(function() return player:worldPosition():distance(home) < 0.1 end)
end

return tests
