"""The twin of ObjectCalls.java, on mpi4py's pickled calls."""
import itertools
import sys
import time
from dataclasses import dataclass

from mpi4py import MPI

world = MPI.COMM_WORLD
peer = 1 - world.rank


@dataclass
class Particle:
    id: int
    name: str
    x: float
    y: float
    z: float
    alive: bool


def particle(i):
    return Particle(i, f"particle-{i}", i * 0.5, i * 0.25, i * 0.125, i % 2 == 0)


call, name = sys.argv[1].split(":")
value = {"record": particle(1), "list": [particle(i) for i in range(1000)], "numbers": [i * 0.5 for i in range(1000)],
         "map": {f"word-{i}": 7 * i for i in range(1000)}}[name]
roots = itertools.cycle((1, 0))
room = bytearray(1 << 20)  # mpi4py's irecv has to be told a size


def ping():
    world.send(value, peer)
    return world.recv(source=peer)


def pong():
    got = world.recv(source=peer)
    world.send(value, peer)
    return got


def isend():
    incoming, sent = world.irecv(room, peer), world.isend(value, peer)
    got = incoming.wait()
    sent.wait()
    return got


step = {"send": pong if world.rank else ping, "isend": isend, "broadcast": lambda: world.bcast(value, next(roots)),
        "allgather": lambda: world.allgather(value)[peer]}[call]


def run(seconds):
    start, steps, batch = time.perf_counter(), 0, 1
    while batch:
        for _ in range(batch):
            got = step()
        steps += batch
        batch = world.bcast(1 + steps // 8 if time.perf_counter() - start < seconds else 0)
    micros = (time.perf_counter() - start) * 1e6 / steps
    assert got == value
    return micros


run(0.3)  # enough without a JIT
micros = run(0.5) / (2 if call == "send" else 1)
if world.rank == 0:
    print(micros)
