"""The loops around one tick, in LLVM assembly.

`ticks` takes (count, ports) arrays of lanes. `sweep` takes (ports, words) arrays, as users hold
them. Such rows fall into the same few cache sets, so it works on a copy of one block at a time.
"""

BLOCK = 8  # lanes of each row

_LOOP = """
define void @{name}({parameters}) nounwind {{
start:
  br label %test
test:
  %i = phi i64 [0, %start], [%next, %body]
  %more = icmp ult i64 %i, {count}
  br i1 %more, label %body, label %done
body:
  {body}
  %next = add i64 %i, 1
  br label %test
done:
  {ending}
  ret void
}}
"""
_TICK = """
  %x = getelementptr [{inputs} x {lane}], ptr %inputs, i64 %i
  %y = getelementptr [{outputs} x {lane}], ptr %outputs, i64 %i
  %slid = mul i64 %i, %slide
  %f = getelementptr {lane}, ptr %frame, i64 %slid
"""
# The copies lie after the frame. Rows that start on cache lines are written past the cache.
_SWEEP = """
  %x.copy = getelementptr {lane}, ptr %frame, i64 {frame}
  %y.copy = getelementptr [{inputs} x {lane}], ptr %x.copy, i64 {block}
  %x = getelementptr [{block} x {lane}], ptr %inputs, i64 %i
  %y = getelementptr [{block} x {lane}], ptr %outputs, i64 %i
  %misfit = urem i64 %y.stride, 64
  %aligned = icmp eq i64 %misfit, 0
  %write = select i1 %aligned, ptr @stream, ptr @scatter
  call void @gather(ptr %x, i64 %x.stride, ptr %x.copy)
  call void @ticks(ptr %x.copy, ptr %y.copy, ptr %frame, i64 {block}, i64 0)
  call void %write(ptr %y, i64 %y.stride, ptr %y.copy)
"""
_ROW = """
  %offset = mul i64 %i, %stride
  %row = getelementptr i8, ptr %rows, i64 %offset
  %soon = getelementptr [4 x i8], ptr %row, i64 %stride  ; four rows on
  %column = getelementptr {lane}, ptr %copy, i64 %i
"""
_PLACES = """
  %row{k} = getelementptr {lane}, ptr %row, i64 {k}
  %column{k} = getelementptr [{ports} x {lane}], ptr %column, i64 {k}
"""
_PREFETCH = """
  %soon{k} = getelementptr {lane}, ptr %soon, i64 {k}
  call void @llvm.prefetch.p0(ptr %soon{k}, i32 0, i32 3, i32 1)
"""
_READ = """
  %value{k} = load {lane}, ptr %row{k}, align 1
  store {lane} %value{k}, ptr %column{k}
"""
_WRITE = """
  %value{k} = load {lane}, ptr %column{k}
  store {lane} %value{k}, ptr %row{k}, """


def loops_text(pieces: int, inputs: int, outputs: int, frame: int, lane: str) -> str:
    sizes = {"inputs": inputs, "outputs": outputs, "frame": frame, "lane": lane, "block": BLOCK}
    calls = "".join(f"call void @piece{i}(ptr %x, ptr %y, ptr %f)\n" for i in range(pieces))
    arrays = "ptr %inputs, ptr %outputs, ptr %frame, i64 %count"
    strides = "i64 %x.stride, i64 %y.stride"
    loops = [
        _loop("ticks", f"{arrays}, i64 %slide", "%count", _TICK.format(**sizes) + calls),
        _loop("sweep", f"{arrays}, {strides}", "%count", _SWEEP.format(**sizes), "fence seq_cst"),
    ]
    for name, ports, move in (
        ("gather", inputs, _PREFETCH + _READ),
        ("scatter", outputs, _PREFETCH + _WRITE + "align 1"),
        ("stream", outputs, _WRITE + "!nontemporal !{{i32 1}}"),
    ):
        moves = "".join((_PLACES + move).format(k=k, ports=ports, lane=lane) for k in range(BLOCK))
        body = _ROW.format(lane=lane) + moves
        loops.append(_loop(name, "ptr %rows, i64 %stride, ptr %copy", ports, body))
    return "".join(loops)


def _loop(name: str, parameters: str, count: str | int, body: str, ending: str = "") -> str:
    return _LOOP.format(name=name, parameters=parameters, count=count, body=body, ending=ending)
