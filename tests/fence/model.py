"""Who sees what, in plain Python. It shares no code with the service."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Anchor:
    project: str | None = None
    context: str | None = None
    session: str | None = None


@dataclass(eq=False)
class Person:
    id: str
    client: object
    workspace: str
    owner: "Person | None" = None
    admin: bool = False
    shareable: bool = True
    manager: bool = True
    may_publish: bool = True

    @property
    def above(self):
        return [self.owner, *self.owner.above] if self.owner else []


@dataclass(eq=False)
class Memory:
    id: str
    owner: Person
    scope: str
    anchor: Anchor
    """Its project and context, and for working memory its session."""
    markers: list[str]
    """A word that only this memory holds, for each of its versions."""
    status: str = "active"
    opened_from: int | None = 0
    """The index of its first version that was ever recallable."""
    form: str = "note"


@dataclass(eq=False)
class Grant:
    id: str
    grantor: Person
    grantee: Person
    memory: Memory | None = None
    project: str | None = None
    bound: Anchor = field(default_factory=Anchor)
    grant_back: bool = False
    live: bool = True

    def covers(self, memory):
        if self.memory:
            return self.memory is memory
        home = (memory.owner, memory.scope, memory.anchor.project, memory.anchor.session)
        return home == (self.grantor, "project", self.project, None)

    def holds(self, anchor):
        return (
            self.live
            and (self.grantee.shareable or self.grant_back)
            and self.bound.project in (None, anchor.project)
            and self.bound.context in (None, anchor.context)
        )


@dataclass(eq=False)
class Recap:
    id: str
    author: Person
    owner: Person
    context: str
    memories: list[Memory]


@dataclass
class Model:
    people: list[Person] = field(default_factory=list)
    memories: list[Memory] = field(default_factory=list)
    purged: list[Memory] = field(default_factory=list)
    grants: list[Grant] = field(default_factory=list)
    recaps: list[Recap] = field(default_factory=list)

    def in_audience(self, person, anchor, memory):
        """The visibility rule, leaving time and status aside."""
        if person.workspace != memory.owner.workspace:
            return False
        if memory.scope == "workspace":
            return True
        if person is memory.owner:
            return (
                memory.anchor.session in (None, anchor.session)
                and {
                    "user": True,
                    "project": anchor.project == memory.anchor.project,
                    "context": anchor.context == memory.anchor.context,
                }[memory.scope]
            )
        return any(
            grant.grantee is person and grant.covers(memory) and grant.holds(anchor)
            for grant in self.grants
        )

    def recallable(self, person, anchor, moment=None):
        """Map each memory in view to the marker that it had at a moment, by default now."""
        held = self.now() if moment is None else moment
        return {
            memory.id: held[memory]
            for memory in self.memories
            if memory in held and self.in_audience(person, anchor, memory)
        }

    def readable(self, person, anchor, memory):
        """List the markers of the versions that can be read by id."""
        if person is memory.owner:
            return memory.markers
        if memory.opened_from is not None and self.in_audience(person, anchor, memory):
            return memory.markers[memory.opened_from :]
        return []

    def now(self):
        return {memory: memory.markers[-1] for memory in self.memories if memory.status == "active"}
