-- Tries the pattern functions on random input, and returns a line for each case.
-- Its random numbers are its own, so that it runs alike in the sandbox and in stock Lua.
local seed = 1

local function pick(list)
    seed = (seed * 1103515245 + 12345) % 2147483648
    return list[(seed >> 8) % #list + 1]
end

local function join(list, counts)
    local text = ""
    for _ = 1, pick(counts) do
        text = text .. pick(list)
    end
    return text
end

local function show(ok, ...)
    local all = table.pack(...)
    for i = 1, all.n do
        all[i] = type(all[i]) .. ":" .. tostring(all[i])
    end
    return ok and table.concat(all, ",") or "error"
end

local function allMatches(text, pattern, start)
    local found = {}
    for first, second in text:gmatch(pattern, start) do
        found[#found + 1] = show(true, first, second)
    end
    return table.concat(found, ";")
end

local items = {
    "a", "b", "a", ".", "%a", "%d", "%S", "%W", "%p", "%x", "%u", "%l", "%c", "%g",
    "[ab]", "[^a]", "[a-c]", "[]a]", "[%d-]", "[a-]", "*", "*", "+", "-", "?",
    "(", ")", "(a*)", "(.)", "()", "%1", "%2", "%b()", "%baa", "%f[%w]", "%f[^a]",
    "^", "$", "%", "[", "%%", "%.",
}
local letters = { "a", "a", "a", "b", "c", "B", "1", " ", "(", ")", ".", "-", "]", "^", "\t", "\xe9" }
local replacements = {
    "x", "%0%0", "<%1>", "%2", "%%", "%", 7,
    { a = "A", b = false, c = {} },
    function(first, second)
        return second or first == "a" and 1.5
    end,
}

local lines = {}
for _ = 1, 20000 do
    local text = join(letters, { 0, 1, 3, 6, 9 })
    local pattern = join(items, { 0, 1, 2, 3, 4, 6 })
    local start = pick({ 1, 1, 1, 0, 3, -2, -99, 10, 99 })

    lines[#lines + 1] = table.concat({
        text,
        pattern,
        start,
        show(pcall(string.find, text, pattern, start)),
        show(pcall(string.find, text, pattern, start, true)),
        show(pcall(string.match, text, pattern, start)),
        show(pcall(string.gsub, text, pattern, pick(replacements), pick({ 99, 99, 1, 0 }))),
        show(pcall(allMatches, text, pattern, start)),
    }, " | ")
end
return lines
