-- Sends each request of a file once, and writes the answers, the time taken and the latencies to another file.
local ffi = require("ffi")
ffi.cdef [[
typedef struct { long seconds, nanoseconds; } moment;
int clock_gettime(int clock, moment *now);
int getpid(void);
int kill(int pid, int signal);
]]
local MONOTONIC, SIGINT = 1, 2
-- wrk must always be given a request. The 404 that this one gets is not counted.
local FILLER = "GET /api/v1/none HTTP/1.1\r\nHost: localhost\r\n\r\n"

local function now()
  local moment = ffi.new("moment")
  ffi.C.clock_gettime(MONOTONIC, moment)
  return tonumber(moment.seconds) + tonumber(moment.nanoseconds) / 1e9
end

local requests, answers, sent, began = {}, {}, -1, nil

function init()
  for request in io.open(os.getenv("REQUESTS"), "rb"):read("*a"):gmatch("%Z+") do
    requests[#requests + 1] = request
  end
end

-- wrk makes one call to check the script, and does not send its result.
function request()
  sent = sent + 1
  began = sent == 1 and now() or began
  return requests[sent] or FILLER
end

function response(status, headers, body)
  if status == 404 then return end
  answers[#answers + 1] = status .. " " .. body
  if #answers == #requests then
    local seconds, file = now() - began, io.open(os.getenv("ANSWERS"), "wb")
    file:write(seconds, "\0", table.concat(answers, "\0"))
    file:close()
    ffi.C.kill(ffi.C.getpid(), SIGINT)
  end
end

function done(summary, latency)
  for percent = 0.5, 99.5 do
    io.write("latency ", latency:percentile(percent), "\n")
  end
end
