-- Calls, tables, strings, floating point, closures, coroutines and garbage.
local size = tonumber(arg[1])
local seed = tonumber(arg[2] or 1)
local function random(limit)
  seed = (seed * 1103515245 + 12345) % 2147483648
  return (seed >> 8) % limit + 1
end

local function fibonacci(n)
  if n < 2 then return n end
  return fibonacci(n - 1) + fibonacci(n - 2)
end

local function sieve(limit)
  local composite, count = {}, 0
  for i = 1, limit do composite[i] = false end
  for i = 2, limit do
    if not composite[i] then
      count = count + 1
      for j = i * i, limit, i do composite[j] = true end
    end
  end
  return count
end

local function tree(depth)
  if depth == 0 then return {} end
  return { left = tree(depth - 1), right = tree(depth - 1) }
end

local function count_nodes(node)
  return node.left and 1 + count_nodes(node.left) + count_nodes(node.right) or 1
end

local Body = {}
Body.__index = Body
function Body:step(dt)
  local pull = -dt / math.sqrt(self.x * self.x + self.y * self.y) ^ 3
  self.vx, self.vy = self.vx + self.x * pull, self.vy + self.y * pull
  self.x, self.y = self.x + self.vx * dt, self.y + self.vy * dt
end

local function orbit(steps)
  local body = setmetatable({ x = 1.0, y = 0.0, vx = 0.0, vy = 1.1 }, Body)
  for _ = 1, steps do body:step(0.001) end
  return math.floor(body.x * 1e6)
end

local function words(count)
  local list, seen, distinct = {}, {}, 0
  for i = 1, count do list[i] = string.format("%s%d", string.char(96 + random(26)), random(500)) end
  for word in table.concat(list, " "):gsub("(%a)1", "%1_"):upper():gmatch("%S+") do
    if not seen[word] then seen[word], distinct = true, distinct + 1 end
  end
  return distinct
end

local function sort(count)
  local list = {}
  for i = 1, count do list[i] = random(100000) end
  table.sort(list, function(a, b) return a > b end)
  return list[count // 2]
end

local function generate(count)
  local sum = 0
  for value in coroutine.wrap(function() for i = 1, count do coroutine.yield(i) end end) do
    sum = sum + value + (pcall(math.abs, value) and 1 or 0)
  end
  return sum
end

local total = 0
for _ = 1, size do
  total = (total * 31 + fibonacci(21) + sieve(25000) + count_nodes(tree(11)) + orbit(8000)
    + words(1500) + sort(2000) + generate(4000)) % 1000000007
end
print(total)
