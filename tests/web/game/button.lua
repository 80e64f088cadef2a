local Button = {}

function Button:onClick()
  print("clicked " .. self.entity.name)
end

return Button
