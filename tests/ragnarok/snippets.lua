-- Each line is the body of a function, which must return in our interpreter what it returns in Lua 5.1.
t = { [1] = "one", [true] = "yes", [0] = "zero", [false] = "no", ["1"] = "text" } return t, 1 == true
return 0 and 1, "" and 2, nil or false, not 0
t = { a = 1, a = 2, [1] = "keyed", "listed" } t.b = 1 t.b = nil return t
return 1 / 0, -1 / 0, 5 % -3, -5 % 3, 5.5 % 2, 2 ^ 0.5, 2 ^ 1024, (-2) ^ 1025, 0 ^ -1, 0 / 0 ~= 0 / 0
return "10" + 1, " 0x10 " * 2, 10 .. 20, 1e15 .. "", 0.1 .. "", 1e100 .. "", -"2"
return tonumber("1e2"), tonumber("z", 36), tonumber("12", 2), tonumber("1_0"), tonumber(""), tonumber("1e")
return tostring(nil), tostring(true), tostring(12.5), type(print), type(nil), type({}), type(type)
return "a" < "b", "B" < "a", "" <= "", (pcall(function() return 1 < "2" end))
return "\P\65\n\"", [[a\n]], #"\0\0"
local function f(...) return arg.n, arg[2] end return f(1, 2, nil)
local function down(n) if n == 0 then return "end" end return down(n - 1) end return down(1000)
local o = { n = 2 } function o:twice(m) return self.n * m end return o:twice(4), ("x"):rep(3):upper()
t = setmetatable({}, { __index = function(_, k) return k .. "!" end }) return t.a, rawget(t, "a")
log = {} t = setmetatable({ a = 1 }, { __newindex = log }) t.a, t.b = 2, 3 return t, log
t = setmetatable({}, { __call = function(_, x) return x, 1 end, __unm = function() return 7 end }) return -t, t(5)
t = setmetatable({}, { __add = function() return 1 end, __concat = function(a) return type(a) end }) return 2 + t, "a" .. t, t .. "b"
m = { __eq = function() return 1 end, __lt = function() return nil end } a, b = setmetatable({}, m), setmetatable({}, m) return a == b, a < b, a <= b, a == {}
t = setmetatable({}, { __metatable = "no", __tostring = function() return "me" end }) return getmetatable(t), tostring(t), (pcall(setmetatable, t, {}))
return { pcall(error, { 1 }) }, { pcall(assert, 1, 2) }, { xpcall(function() error({}) end, type) }
return (pcall(function() local t = {} t[nil] = 1 end)), (pcall(rawset, {}, 0 / 0, 1))
return select(-1, 1, 2, 3), select("#"), select(2, "a", "b", "c")
t = { 1, 2, 3, x = 4, y = 5 } n = 0 for k, v in next, t do t[k] = nil n = n + v end return n, next(t)
t = { 1, 2, 3 } n = 0 for _, x in next, t do for _, y in next, t do n = n + x * y end end return n
t = { x = 1, y = 2, z = 3 } for k in next, t do t[k] = nil next(t) end return t
t = { 3, 1 } table.insert(t, 2) table.insert(t, 1, 9) return table.remove(t, 2), table.remove(t), table.remove({}), t
t = { 3, 1, 2 } table.sort(t) u = { "a", "c", "b" } table.sort(u, function(a, b) return a > b end) return t, u
return table.concat({ 1, "b", 3 }, "-", 2), table.getn({ 1, 2 }), table.maxn({ [7] = 1 }), unpack({ 1, 2, 3 }, 2)
n = 0 table.foreach({ a = 1, b = 2 }, function(_, v) n = n + v end) return n, table.foreachi({ 5, 6 }, function(i, v) return v end)
return math.floor(-1.5), math.ceil(1.2), math.max(1, 5, 3), math.min(2, -1), math.fmod(-7, 3), math.log(0), math.modf(2.5)
s = "hello" return s:sub(2, -2), s:sub(-3), s:sub(0), s:sub(4, 2), s:sub(-9, 9), s:len(), s:reverse(), string.char(65, 0), s:byte(2, 3)
return ("%5d|%-5s|%05.1f|%x|%c|%%|%q|%.2s|%g|%+i"):format(3.7, "a", 2.25, 255, 65, 'a"\n\0', "xyz", 1e20, 4)
return { ("a.b"):find(".", 1, true) }, { ("abc"):find("b", -2) }, { ("abc"):find("", 9) }, { ("k = v"):find("(%w+)%s*=%s*(%w+)") }
t = {} for k, v in ("a=1, b=2"):gmatch("(%a)=(%d)") do t[k] = v end return t
return { ("abc"):gsub("%w", "%0%0", 2) }, { ("abc"):gsub("", "-") }, { ("a b"):gsub("%a", { a = 1 }) }, { ("ab"):gsub(".", string.upper) }
return ("f(a(b))c"):match("%b()"), ("THE (quick) fox"):match("%f[%a]%l+"), ("abab"):match("(ab)%1"), ("abc"):match("()b()")
_G["made" .. 1] = 5 return made1, _G._G == _G, getfenv().made1
t = {} for colour in ("a ^FF0000b^000000"):gmatch("^(%x%x)") do t[#t + 1] = colour end return t
return math.ceil(0) .. "%", #{ 1, nil, 3 }, ("%q"):format("\\\r")
t, seen = { x = 0 }, {} t[2] = "b" t[1] = "a" table.foreach(t, function(k) seen[#seen + 1] = k end) return seen
return math.ldexp(3, 4), math.ldexp(-1, 9999), math.sinh(1), math.sinh(-1e9), math.cosh(2), math.tanh(0.5), math.frexp(48)
return ("%#o|%#o|%#x|%#X|%#6.3o|%08.3d|%.0d|%-+5d|% d|%#08x|%05d|%+u"):format(15, 0, 0, 255, 8, 7, 0, 3, 3, 26, -42, 1)
return table.getn({ 1, 2, n = 5 })
