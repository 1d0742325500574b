-- The peer of `canvas_bench sprites`, in LÖVE: love FOLDER COUNT IN_VIEW PIXELS PICTURE.png
-- It leaves out what is off the screen, and draws the rest with one SpriteBatch.
local WIDTH, HEIGHT, WARM_UP, FRAMES = 1280, 720, 10, 40

function love.run()
  local words = love.arg.parseGameArguments(arg)
  local count, inView, pixels = tonumber(words[1]), tonumber(words[2]), tonumber(words[3])
  love.window.setMode(WIDTH, HEIGHT, {vsync = 0})
  local file = assert(io.open(words[4], "rb"))
  local picture = love.graphics.newImage(love.filesystem.newFileData(file:read("*a"), "tank.png"))
  local batch = love.graphics.newSpriteBatch(picture, count, "stream")

  local zoom, spread = pixels / 32, math.sqrt(count / inView)
  local x, y, dx, dy, heading = {}, {}, {}, {}, {}
  for i = 1, count do
    x[i] = WIDTH * ((math.random() - 0.5) * spread + 0.5)
    y[i] = HEIGHT * ((math.random() - 0.5) * spread + 0.5)
    heading[i] = 2 * math.pi * math.random()
    dx[i], dy[i] = math.cos(heading[i]) * zoom, math.sin(heading[i]) * zoom
  end

  local start
  for frame = -WARM_UP, FRAMES - 1 do
    if frame == 0 then start = os.clock() end
    love.event.pump()
    batch:clear()
    for i = 1, count do
      x[i], y[i] = x[i] + dx[i], y[i] + dy[i]
      if x[i] > -pixels and x[i] < WIDTH + pixels and y[i] > -pixels and y[i] < HEIGHT + pixels then
        batch:add(x[i], y[i], heading[i], zoom, zoom, 16, 16)
      end
    end
    love.graphics.clear(0.1, 0.13, 0.19)
    love.graphics.draw(batch)
    love.graphics.present()
  end
  print(string.format('{"ms": %.3f, "drawn": %d}', 1000 * (os.clock() - start) / FRAMES, batch:getCount()))
  return function() return 0 end
end
