-- Turns an agent of a crowd towards where it is heading.

local FaceGoal = {}

function FaceGoal:onLateUpdate()
  local goal = self.entity.agent.target
  if goal then
    local place = goal:worldPosition()
    self.entity:lookAt(vec3(place.x, self.entity:worldPosition().y, place.z))
  end
end

return FaceGoal
