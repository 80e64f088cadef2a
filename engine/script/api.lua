---@meta
-- Diorama's Lua API, for text editors. `diorama schema --lua` writes this file again.
-- luacheck: ignore

---An immutable copy. Operators work lane by lane, and take numbers too.
---@class Vector
---@field x number
---@field y number
---@field z number
---@operator add(Vector): Vector
---@operator sub(Vector): Vector
---@operator mul(Vector|number): Vector
---@operator div(Vector|number): Vector
---@operator unm: Vector
---@field length fun(self): number
---@field normalized fun(self): Vector
---@field distance fun(self, other: Vector): number
---@field dot fun(self, other: Vector): number
---@field cross fun(self, other: Vector): Vector
---@field lerp fun(self, other: Vector, fraction: number): Vector
---@field unpack fun(self): number, number, number

---An immutable copy, in sRGB from 0 to 1.
---@class Color
---@field r number
---@field g number
---@field b number
---@field a number
---@operator add(Color): Color
---@operator mul(Color|number): Color
---@field lerp fun(self, other: Color, fraction: number): Color

---@type fun(x?: number, y?: number, z?: number): Vector
vec3 = nil

---@type fun(r: number, g: number, b: number, a?: number): Color
color = nil

---Write `---@class Spin: Script` above a script's table.
---@class Script
---@field entity Entity
---@field enabled boolean
---@field valid boolean False once it is destroyed.
---@field properties? table<string, any> Each a default, or a Declaration.
---@field destroy fun(self)
---@field onAwake? fun(self) Once, when its entity first runs, even if it is disabled.
---@field onEnable? fun(self)
---@field onStart? fun(self) Once, before its first update.
---@field onUpdate? fun(self, dt: number)
---@field onLateUpdate? fun(self, dt: number)
---@field onDisable? fun(self)
---@field onDestroy? fun(self) At the end of the frame.
local script = {}

---@class Curve: { time: number, value: number }[]
---@field at fun(self, time: number): number

---@class Gradient: { time: number, color: Color }[]
---@field at fun(self, time: number): Color

---@alias PlainType "number"|"integer"|"boolean"|"string"|"vec3"|"color"|"entity"
---@alias NestedType "list"|"record"|"curve"|"gradient"|"table"
---@alias FileType "model"|"texture"|"sky"|"script"|"scene"|"material"|"sound"|"font"|"file"

---@class Declaration
---@field default? any
---@field type? PlainType|NestedType|FileType
---@field of? string|Declaration A list's items.
---@field fields? table<string, any> A record's members.
---@field min? number
---@field max? number
---@field step? number
---@field unit? string
---@field help? string
---@field choices? string[]

---@class Entity
---@field id string
---@field name string
---@field active boolean
---@field activeInHierarchy boolean
---@field parent Entity? A new parent keeps the local transform.
---@field valid boolean False once it is destroyed.
---@field children fun(self): Entity[]
---@field scripts fun(self): Script[]
---@field script fun(self, path: string): Script?
---@field addScript fun(self, path: string, properties?: table): Script
---@field destroy fun(self)
local entity = {}

---@class EntityData
---@field id? string Only for `editor.create`, which updates the entity if there is one.
---@field name? string
---@field parent? Entity|string
---@field active? boolean
---@field policies? string[]
---@field components? table
---@field prefab? string
---@field overrides? table<string, table> By the id that each has in the prefab.

---@class Mailbox
---@field each fun(self): fun(): table Drains it, oldest first.
---@field close fun(self)

---@class World
---@field frame integer 0 while loading, then 1, 2, ...
---@field time number Seconds since the start.
---@field dt number Seconds in this frame.
---@field realDt number The same, without the time scale.
---@field timeScale number Writable. At 0 the game stands still, and at 1 it runs at its usual speed.
---@field find fun(self, name: string): Entity?
---@field create fun(self, data: EntityData): Entity
---@field spawn fun(self, prefab: string, data?: EntityData): Entity Places an instance of a scene file.
---@field each fun(self, ...: string): fun(): Entity, any, any, any Entities on which all those components are live.
---@field publish fun(self, message: table)
---@field subscribe fun(self, pattern: table): Mailbox
world = {}

---@class Step
---@field needs? string[]
---@field provides? string[]
---@field run fun(world: World, dt: number)

---@class Transform
---@field input? string[] Components, or single fields such as "health.max".
---@field output? string[]
---@field run fun(entity: Entity)
---@field help? string

---@class Policy
---@field requires? string[]
---@field conflicts? string[]
---@field components? string[]
---@field transforms? string[]
---@field systems? string[]
---@field help? string

---Only at the top level of a plugin.
---@class Ecs
---@field component fun(name: string, fields?: table, options?: { derived?: boolean, help?: string })
---@field transform fun(name: string, transform: Transform)
---@field system fun(name: string, system: { conflicts?: string[], steps?: table<string, Step>, help?: string })
---@field stage fun(name: string, anchor: { after?: string, before?: string, inside?: string })
---@field policy fun(name: string, policy: Policy)
ecs = {}

---@class ToolEvent
---@field point? number[] On the mesh under the pointer, or else on the ground.
---@field normal? number[]
---@field entity? string
---@field origin number[]
---@field direction number[]
---@field ctrl boolean
---@field shift boolean

---@class Guide
---@field from? number[]
---@field to? number[]
---@field at? number[]
---@field text? string
---@field color? string|number[]

---@class EditorTool
---@field name string
---@field help? string
---@field shortcut? string
---@field press? fun(event: ToolEvent)
---@field drag? fun(event: ToolEvent)
---@field release? fun(event: ToolEvent)
---@field cancel? fun()
---@field guides? fun(event: ToolEvent): Guide[]?

---@class EditorCommand
---@field name string
---@field help? string
---@field shortcut? string
---@field parameters? table<string, any>
---@field run fun(parameters: table)

---@class EditorCheck
---@field name string
---@field help? string
---@field severity? "error"|"warning"
---@field run fun(report: fun(id: string?, message: string, fix?: string))

---Only in an editor script or an editor plugin. Entities are named by their ids.
---@class Editor
---@field find fun(name: string): string?
---@field create fun(data: EntityData): string
---@field get fun(id: string, key: string): any
---@field set fun(id: string, key: string, value: any)
---@field reparent fun(id: string, parent?: string)
---@field duplicate fun(id: string): string
---@field delete fun(id: string)
---@field select fun(ids: string[])
---@field selection fun(): string[]
---@field children fun(id?: string): string[]
---@field exists fun(id: string): boolean
---@field entities fun(policy?: string): string[]
---@field worldPosition fun(id: string): number[]
---@field raycast fun(origin: number[], direction: number[], reach?: number, ignored?: string): string?, number[], number[], number
---@field group fun(label: string, work: function): ...
---@field command fun(command: EditorCommand)
---@field tool fun(tool: EditorTool)
---@field check fun(check: EditorCheck)
---@field open fun(path: string)
---@field new fun()
---@field undo fun()
---@field redo fun()
---@field save fun(path?: string)
---@field export fun(folder: string, scene?: string)
---@field play fun()
---@field stop fun()
---@field wait fun(frames?: integer)
---@field screenshot fun(png: string)
---@field quit fun()
editor = {}

---Something that goes on over several frames. It pauses while its script is off, and ends with it.
---@class Task
---@field done boolean
---@field cancel fun(self)

---@class TimerOptions
---@field real? boolean It ignores the time scale, and so goes on while the game is paused.
---@field ease? "linear"|"in"|"out"|"in_out"|"back"|"bounce"|"hold" For a tween.

---Only a test has it.
---@class TestLibrary
---@field wait fun(frames?: integer)
---@field waitUntil fun(condition: function, frames?: integer) Fails after so many frames, by default 600.
---@field press fun(name: string) Holds a key, a button or an action.
---@field release fun(name: string)
---@field tap fun(name: string) Holds it for one frame, and waits for another.
---@field axis fun(name: string, amount: number) Tilts an axis of the gamepad.
---@field mouse fun(x: number, y: number)
---@field click fun(x: number, y: number)
---@field load fun(scene: string)
---@field hasQuit fun(): boolean
---@field equal fun(found: any, expected: any)
---@field near fun(found: number|Vector, expected: number|Vector, within?: number)
test = {}

---@class TimerLibrary
---@field after fun(seconds: number, action: function, options?: TimerOptions): Task
---@field every fun(seconds: number, action: function, options?: TimerOptions): Task
---@field tween fun(object: any, field: string, to: any, seconds: number, options?: TimerOptions): Task
---@field start fun(body: function, options?: TimerOptions): Task Runs a function that can wait.
---@field wait fun(what?: number|Task|function) For seconds, a task, a condition, or else one frame.
timer = {}
