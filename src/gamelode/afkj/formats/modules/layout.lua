-- Settles a flat table's keys, defaults and array columns between the scan and the probe.
local host = ...
local flats, probe, scan = require("flat"), require("probe"), require("scan")
local layout = {}

local function first_answer(open, key_choices)
  local probed, problem = nil, "no columns can be its keys"
  for _, keys in ipairs(key_choices) do
    probed, problem = probe.layout(open, keys)
    if probed then break end
  end
  return probed, problem
end

--- The layout of `flat`, whose cells this spoils. It may also say what is `disputed`, or why it is
--- `unconfirmed`. The probe sees the game's own behaviour, so it wins unless it went through table.bseek.
function layout.recover(flat, chunk, name)
  local scanned, key_choices = scan.layouts(flat), {}
  local sole = #scanned == 1 and scanned[1] or nil
  if flat.rows == 0 then
    -- Of two ways to count the columns, one that puts the key first is nearly always right.
    if sole and sole.rival and sole.keys[1] ~= 1 then sole.unconfirmed = "there is no row to ask for" end
    return sole or {keys = {}, defaults = {}, arrays = {}}
  end

  for _, candidate in ipairs(scanned) do
    if #candidate.keys > 0 then key_choices[#key_choices + 1] = candidate.keys end
  end
  if sole and sole.rival then key_choices[#key_choices + 1] = sole.rival.keys end
  if #key_choices == 0 then key_choices = probe.possible_keys(flat) end
  local unused = flat
  local function open()
    local fresh = unused or flats.open(chunk, name)
    unused = nil
    return fresh
  end
  local probed, problem = first_answer(open, key_choices)
  if probed and probed.guessed then problem = "it depends on table.bseek" end

  if sole then
    if probed and sole.rival and probed.keys == sole.rival.keys then sole = sole.rival end
    sole.keys = probed and probed.keys or key_choices[1] or {}
    for _, i in ipairs(sole.keys) do sole.defaults[i], sole.arrays[i] = host.KEY_DEFAULT, nil end
    local disputed = probed and table.concat(scan.disputed(flat, sole, probed), ", ")
    if disputed == "" then return sole end
    if probed and not probed.guessed then
      probed.disputed = disputed
      return probed
    end
  end
  local best = sole or probed
  if not best or #best.keys == 0 then
    local report = "%d of the accessor's tables could be its defaults, and the probe failed (%s). It holds %s"
    error(report:format(#scanned, problem, scan.describe(flat)), 0)
  end
  best.unconfirmed = problem
  return best
end

return layout
