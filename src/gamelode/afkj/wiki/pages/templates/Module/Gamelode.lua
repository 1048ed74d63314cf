-- Draws the templates that gamelode's pages use. gamelode never changes this page once it exists.
local p = {}

local BORDER = "1px solid rgba(128,128,128,.45)"
local SHADE = "rgba(128,128,128,.12)"
local LABELS = {
	id = "Unit ID", release_date = "Released", time_start = "Starts (UTC)", time_end = "Ends (UTC)",
	voice_zh = "Chinese voice", voice_jp = "Japanese voice", voice_kr = "Korean voice",
	cd = "Cooldown", icd = "Initial cooldown", energy = "Initial energy",
	normal_attack = "Normal attack (× ATK)", energy_gain = "Energy per attack", energy_when_hit = "Energy when hit (×)",
}

-- The calling template's parameters, less the empty ones.
local function parameters(frame)
	local given = {}
	for name, value in pairs(frame:getParent().args) do
		if mw.text.trim(value) ~= "" then given[name] = value end
	end
	return given
end

local function label(name)
	return LABELS[name] or (name:gsub("_", " "):gsub("^%l", string.upper))
end

local function picture(name, size)
	return name and ("[[File:%s|%s]]"):format(name, size) or ""
end

-- A portrait that was uploaded by hand under the usual name.
local function uploaded(prefix, name)
	local title = prefix and name and mw.title.makeTitle("Media", prefix .. " " .. name .. ".png")
	return title and title.exists and title.text or nil
end

local function heading(text)
	return tostring(mw.html.create("h2"):wikitext(text))
end

function p.infobox(frame)
	local given = parameters(frame)
	local box = mw.html.create("table"):addClass("wikitable gamelode-infobox")
		:cssText("float:right;clear:right;width:19em;max-width:100%;margin:0 0 1em 1em")
	local function across(tag, text)
		if text then box:tag("tr"):tag(tag):attr("colspan", 2):css("text-align", "center"):wikitext(text) end
	end
	-- A page that came by import has no push to take this off on the day.
	local day = (given.release_date or ""):match("^%d+%-%d+%-%d+$")
	if given.type == "Upcoming" and day and day <= os.date("!%Y-%m-%d") then given.type = nil end
	local image = given.image or uploaded(frame.args.prefix, given.name)
	across("th", given.name or mw.title.getCurrentTitle().text)
	across("td", given.title and "<i>" .. given.title .. "</i>")
	across("td", image and picture(image, "180x248px"))
	for name in (frame.args.rows .. " " .. (given.more_rows or "")):gmatch("%S+") do
		if given[name] then
			local row = box:tag("tr")
			row:tag("th"):css("text-align", "left"):wikitext(label(name))
			row:tag("td"):wikitext((name == "hero" or name == "group") and "[[" .. given[name] .. "]]" or given[name])
		end
	end
	local below = { tostring(box), given.description }
	below[#below + 1] = given.art and picture(given.art, "480x480px")
	return table.concat(below, "\n\n")
end

function p.skill(frame)
	local given = parameters(frame)
	local card = mw.html.create("div"):addClass("gamelode-skill"):css({ border = BORDER, margin = "0 0 .8em" })
	local top = card:tag("div"):css({ background = SHADE, padding = ".4em .8em" })
	top:wikitext(picture(given.icon, "40px"), " ")
	top:tag("b"):wikitext(given.name)
	top:tag("span"):css("opacity", ".75"):wikitext(" ", ((given.type or ""):gsub("^Enemy/", "")))
	local facts = {}
	for _, name in ipairs({ "range", "cd", "icd", "energy" }) do
		facts[#facts + 1] = given[name] and label(name) .. ": " .. given[name]
	end
	top:tag("div"):css("font-size", "90%"):wikitext(table.concat(facts, " · "))
	local body = card:tag("div"):css("padding", ".2em .8em")
	if given.lite then body:tag("p"):tag("i"):wikitext(given.lite) end
	if given.full then body:tag("p"):wikitext(given.full) end
	if given.buffs then body:wikitext("\n", given.buffs, "\n") end
	return tostring(card)
end

function p.rateUp(frame)
	local given = parameters(frame)
	local text = given.hero and "[[" .. given.hero .. "]] is featured" or "A hero is featured"
	if given.time_start then text = text .. " from " .. given.time_start end
	if given.time_end then text = text .. " to " .. given.time_end end
	return mw.text.trim(picture(given.image, "90px") .. " " .. text .. ".")
end

function p.section(frame)
	local list = parameters(frame).list
	return list and heading(frame.args.heading) .. "\n" .. list or ""
end

function p.numbered(frame)
	local given, numbers, prefix = parameters(frame), {}, frame.args.prefix
	for name in pairs(given) do
		numbers[#numbers + 1] = tonumber(tostring(name):match("^" .. prefix .. "(%d+)$"))
	end
	table.sort(numbers)
	local list = mw.html.create("dl")
	for _, number in ipairs(numbers) do
		list:tag("dt"):wikitext(label(prefix), " ", number)
		list:tag("dd"):wikitext(given[prefix .. number])
	end
	return numbers[1] and heading(frame.args.heading) .. tostring(list) or ""
end

-- A data page holds the game's text as it is, so each use of it must keep it from acting.
local function load(title)
	local found, data = pcall(mw.loadJsonData, title)
	return found and data or nil
end

local function withTip(text, tip)
	local span = mw.html.create("span"):wikitext(text)
	if tip then span:attr("title", mw.text.nowiki(tip)):cssText("border-bottom:1px dotted;cursor:help") end
	return (tostring(span):gsub("&amp;#", "&#"))
end

function p.term(frame)
	local given = parameters(frame)
	local term = given[1] or ""
	return withTip(term, (load(frame.args.data) or {})[given.key or mw.ustring.lower(term)])
end

-- MediaWiki counts each page that is loaded as one expensive call, and a missing page every time that it is
-- asked for. So the index says which pages there are.
local function itemIndex(frame)
	return load(frame.args.data .. "index.json") or { firstIds = {}, ids = {} }
end

local function itemPage(frame, number)
	return load(frame.args.data .. number .. ".json") or {}
end

local function findItem(frame, asked)
	local index, number = itemIndex(frame), nil
	local id = index.ids[asked] or tonumber(asked)
	for each, first in ipairs(index.firstIds) do
		if id and id >= first then number = each end
	end
	local page = number and itemPage(frame, number)
	return page and (page[id] or page[tostring(id)])
end

local function itemsOf(frame, category)
	local found = {}
	for number in ipairs(itemIndex(frame).firstIds) do
		for _, item in pairs(itemPage(frame, number)) do
			if item.category == category then found[#found + 1] = item end
		end
	end
	table.sort(found, function(a, b) return a.id < b.id end)
	return found
end

local function itemName(item)
	return picture(item.iconFile, "24px") .. " " .. mw.text.nowiki(item.name or tostring(item.id))
end

function p.item(frame)
	local asked = mw.text.trim(parameters(frame)[1] or "")
	local item = findItem(frame, asked)
	return item and withTip(mw.text.trim(itemName(item)), item.description) or asked
end

function p.itemList(frame)
	local category = mw.text.trim(parameters(frame)[1] or "")
	local list = mw.html.create("table"):addClass("wikitable sortable")
	list:tag("tr"):wikitext("<th>ID</th><th>Item</th><th>Quality</th><th>Description</th>")
	for _, item in ipairs(itemsOf(frame, category)) do
		local row = list:tag("tr")
		for _, cell in ipairs({ item.id, itemName(item), item.quality or "", mw.text.nowiki(item.description or "") }) do
			row:tag("td"):wikitext(cell)
		end
	end
	return tostring(list)
end

return p
