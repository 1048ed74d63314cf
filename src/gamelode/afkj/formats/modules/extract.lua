-- Turns a module into JSON: a flat table as its finished output, and anything else as nested objects.
local host = ...
local flats, json, pool = require("flat"), require("json"), require("pool")
local probe, scan = require("probe"), require("scan")

local concat, math_type = table.concat, math.type
local PIECES_PER_WRITE = 16384

local function write(text)
  if not host.write(text) then error(("its JSON passes %d MiB"):format(host.MAX_JSON_BYTES >> 20), 0) end
end

local function first_answer(open, key_choices)
  local layout, problem = nil, "no columns can be its keys"
  for _, keys in ipairs(key_choices) do
    layout, problem = probe.layout(open, keys)
    if layout then break end
  end
  return layout, problem
end

-- The probe sees the game's own behaviour, so it wins, unless it went through our guess at table.bseek.
local function recover_layout(flat, open, report)
  local scanned, key_choices = scan.layouts(flat), {}
  local sole = #scanned == 1 and scanned[1] or nil
  report.keying = sole and sole.keying
  if flat.rows == 0 then return sole or {keys = {}, defaults = {}, arrays = {}} end

  for _, layout in ipairs(scanned) do
    if #layout.keys > 0 then key_choices[#key_choices + 1] = layout.keys end
  end
  if #key_choices == 0 then key_choices = probe.possible_keys(flat) end
  local probed, problem = first_answer(open, key_choices)

  if sole then
    sole.keys = probed and probed.keys or key_choices[1] or {}
    for _, i in ipairs(sole.keys) do sole.defaults[i], sole.arrays[i] = host.KEY_DEFAULT, nil end
  end
  if probed and sole then
    local disputed = concat(scan.disputed(flat, sole, probed), ", ")
    if disputed == "" then return sole end
    if not probed.guessed then
      report.disputed = disputed
      return probed
    end
    problem = "it depends on table.bseek"
  elseif probed then
    report.unconfirmed = probed.guessed and "it depends on table.bseek" or nil
    return probed
  end
  if not sole or #sole.keys == 0 then
    error(("%d of the accessor's tables could be its defaults, and the probe failed (%s). The accessor holds %s")
      :format(#scanned, problem, scan.describe(flat)), 0)
  end
  report.unconfirmed = problem
  return sole
end

local function write_head(flat, layout)
  local arrays, keys = {}, {}
  for i, field in ipairs(flat.fields) do arrays[#arrays + 1] = layout.arrays[i] and field or nil end
  for level, i in ipairs(layout.keys) do keys[level] = flat.fields[i] end
  local grouped = #keys > 1 and ',"keyFields":' .. json.cell(keys) .. ',"rowKeyFormat":"json-array"' or ""
  write('{"fields":' .. json.cell(flat.fields) .. ',"arrayFields":' .. json.cell(arrays) .. grouped .. ',"rows":{')
end

local function row_key(flat, keys, base)
  local cells = {}
  for level = 1, #keys do
    local cell = flat.cells[base + flat.offsets[keys[level]]]
    if cell == nil or type(cell) == "table" then
      error(("row %d has no '%s' to be its key"):format(base // flat.stride + 1, flat.fields[keys[level]]), 0)
    end
    if #keys == 1 then return json.key(cell) end
    cells[level] = json.cell(cell)
  end
  return json.key("[" .. concat(cells, ",") .. "]")
end

-- Nearly all the time goes here. Most cells repeat one above them, so each column remembers its
-- `"field":value` pieces by value. Floats are kept out, since as a key 1.0 is the same as 1.
local function write_rows(flat, layout, report)
  local cells, offsets, count = debug.setmetatable(flat.cells, nil), flat.offsets, #flat.fields
  local labels, blanks, pieces = {}, {}, {}

  local function piece(i, cell)
    local array = layout.arrays[i]
    if array and math_type(cell) then
      report.pooled = true
      return labels[i] .. pool.list(cell)
    end
    return labels[i] .. json.cell(cell, 0, array)
  end

  for i, field in ipairs(flat.fields) do
    labels[i] = (i == 1 and ":{" or ",") .. json.key(field) .. ":"
    blanks[i], pieces[i] = piece(i, layout.defaults[i]), {}
  end

  local out, n, seen = {}, 0, {}
  for base = 0, (flat.rows - 1) * flat.stride, flat.stride do
    local key = row_key(flat, layout.keys, base)
    if seen[key] then error("two rows have the key " .. key, 0) end
    seen[key], out[n + 1], out[n + 2], n = true, base == 0 and "" or "},", key, n + 2
    for i = 1, count do
      local cell = cells[base + offsets[i]]
      if cell == nil then
        out[n + i] = blanks[i]
      elseif math_type(cell) == "float" then
        out[n + i] = piece(i, cell)
      else
        local known = pieces[i][cell]
        if not known then
          known = piece(i, cell)
          pieces[i][cell] = known
        end
        out[n + i] = known
      end
    end
    n = n + count
    if n > PIECES_PER_WRITE then
      write(concat(out, "", 1, n))
      n = 0
    end
  end
  write(concat(out, "", 1, n) .. (flat.rows > 0 and "}}}\n" or "}}\n"))
end

--- Write a module's JSON, and return a report on how it was read.
return function(chunk, name)
  local function open() return flats.open(chunk, name) end
  local flat, config = open()
  local report = {flat = flat ~= nil, pool = pool.place}
  if flat then
    local groups = rawget(flat.data, 3)
    local first = type(groups) == "table" and select(2, next(groups))
    report.groups = first and (type(first) == "table" and "nested" or "flat") or nil
    local layout = recover_layout(flat, open, report)
    write_head(flat, layout)
    write_rows(flat, layout, report)
  else
    pool.withdraw(config)
    report.pooled = pool.is_named_in(chunk)
    write(json.nested(debug.setmetatable(config, nil)))
  end
  return report
end
