-- `diorama test` runs each of these functions in a fresh game. Game > Run Tests does so in the editor.
local tests = {}

function tests.the_scene_plays_for_a_second()
  test.wait(60)
  test.near(world.time, 1)
end

return tests
