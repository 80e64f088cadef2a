-- `diorama test` runs each of these in a fresh game. They press only what a player can press.

local tests = {}

local TO_THE_STONES = { { 0, 19 }, { 0, 9 }, { 1, 4 }, { 12, 0 }, { 17.5, -2 } }
local TO_THE_GATE = { { 12, 0 }, { 0, 0 }, { 0, -14.5 } }
local TO_THE_ALTAR = { { 0, -18.5 }, { -5, -19 }, { -5.5, -23.5 } }
local TO_THE_VAULT = { { -5, -28.3 }, { -1, -28.3 }, { 0, -30.5 }, { 0, -39 } }

---@param name string
---@return boolean
local function isOn(name)
  return world:find(name).activeInHierarchy
end

---@return Vector
local function heroPlace()
  return world:find("Keeper"):worldPosition()
end

local function start()
  test.wait(2)
  assert(isOn("Title"))
  test.tap("enter")
  assert(isOn("Playing"))
end

---Steers with the left stick through each point, unless the game ends on the way.
---@param route number[][] The X and the Z of each.
local function follow(route)
  local camera = world:find("Camera")
  for _, point in ipairs(route) do
    test.waitUntil(function()
      local way = vec3(point[1] - heroPlace().x, 0, point[2] - heroPlace().z)
      test.axis("pad_left_x", way:normalized():dot(camera:right()))
      test.axis("pad_left_y", way:normalized():dot(vec3(0, 1, 0):cross(camera:right())))
      return way:length() < 0.4 or not isOn("Playing")
    end)
  end
  test.axis("pad_left_x", 0)
  test.axis("pad_left_y", 0)
end

local function enterTheHall()
  start()
  test.press("run")
  follow(TO_THE_STONES)
  follow(TO_THE_GATE)
  follow(TO_THE_ALTAR)
end

function tests.it_can_be_played_from_the_title_to_the_win()
  enterTheHall()
  assert(isOn("Vault"))
  follow(TO_THE_VAULT)
  test.wait(60)
  assert(isOn("Won") and isOn("Beam") and not isOn("Dungeon"))
  assert(world:find("Keeper"):isGrounded())

  test.tap("pad_a")
  test.wait(2)
  assert(isOn("Title") and isOn("Crystal 1"))
end

function tests.the_gate_stays_shut_without_the_first_crystal()
  start()
  follow { { 0, 19 }, { 0, 9 }, { 0, -14.5 } }
  test.press("forward")
  test.wait(120)
  assert(heroPlace().z > -15.7)
  assert(isOn("Valley") and not isOn("Dungeon"))
end

function tests.the_valley_is_switched_off_once_the_gate_has_shut_behind_the_keeper()
  enterTheHall()
  test.waitUntil(function() return not isOn("Valley") end, 120)
  assert(isOn("Dungeon"))
end

function tests.the_wraith_catches_a_keeper_who_stands_still()
  enterTheHall()
  test.waitUntil(function() return isOn("Lost") end, 2400)
  test.wait(10)

  test.tap("enter")
  test.wait(2)
  assert(isOn("Title"))
  test.equal(world.timeScale, 1)
end

function tests.each_pause_control_holds_the_game_and_lets_it_go_on()
  start()
  test.press("w")
  for _, control in ipairs { "p", "escape", "pad_start" } do
    test.tap(control)
    local held = heroPlace()
    test.wait(30)
    assert(isOn("Paused"))
    test.near(heroPlace(), held)

    test.tap(control)
    test.wait(20)
    assert(heroPlace():distance(held) > 1)
  end
end

function tests.low_detail_outlasts_a_restart()
  test.wait(2)
  test.tap("down")
  test.tap("enter")
  test.load("main.scene.json")
  test.wait(2)
  assert(not isOn("Grass") and not world:find("Sun").light.shadows)
  assert(world:find("Camera").camera.render_scale < 1)
end

return tests
