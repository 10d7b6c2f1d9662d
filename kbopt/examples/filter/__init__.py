"""Grow a low-pass filter from one wire, by genetic programming on islands.

A 2 V source feeds a 1 kΩ load through 1 kΩ and a wire. A program works on that wire: it splits branches in series
and in parallel, leads new wires to the input, the output or ground, turns branches into inductors, capacitors or
wires, and cuts them. The load must get 1 V ± 30 mV up to 1 kHz, and under 1 mV from 2 kHz, at 101 frequencies from
1 Hz to 100 kHz. The first programs are random, and only crossover and mutation change them and their parts' values.

The problem is John Koza's, whose run had the size of --demes 64 --size 10000.
"""

import os
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated

from kbopt.examples import Option, Outcome, Show
from kbopt.examples.filter import checkpoints, plot, spice
from kbopt.examples.filter.circuit import response
from kbopt.examples.filter.growth import TREES, grow
from kbopt.examples.filter.search import CROSSOVER, INTERVAL, MUTATION, Search
from kbopt.examples.filter.specification import HERTZ, Worst, error, excess, sweep, worst
from kbopt.examples.filter.tidying import tidied

# Crossover holds the interpreter's lock for part of its time, so more cores than this need --workers.
MOST_THREADS = 2
FINE_HERTZ = sweep(per_decade=500)


def run(
    seed: int,
    executor: Executor | None,
    show: Show,
    demes: Annotated[int, Option("How many demes.", least=1, most=64)] = 8,
    size: Annotated[int, Option("Programs in each deme.", least=100, most=10_000)] = 500,
    epochs: Annotated[
        int, Option(f"Give up after this many. Each is {INTERVAL} generations, then a migration.", least=0, most=10_000)
    ] = 100,
    netlist: Annotated[Path | None, Option("Write the circuit for SPICE: ngspice -b FILE.", file="output")] = None,
    checkpoint: Annotated[
        Path | None, Option("Save the run here after each epoch, and resume it if the file exists.", file="state")
    ] = None,
) -> Outcome:
    with nullcontext(executor) if executor else ThreadPoolExecutor(MOST_THREADS) as workers:
        if checkpoint and os.path.lexists(checkpoint):
            show("Reading the checkpoint")
            search = checkpoints.load(checkpoint, seed, demes, size)
        else:
            show(f"Growing {demes * size:,} random circuits")
            search = Search.start(seed, demes, size, workers)
            if checkpoint:
                checkpoints.save(search, checkpoint, force=False)
        while search.solved_in is None and search.state.epoch < epochs:
            show(
                f"Generation {search.generation} of at most {epochs * INTERVAL}: error {search.errors[-1]:.3g}, "
                f"{search.unsimulated[-1]:.2%} cannot be simulated"
            )
            search = search.advanced(workers)
            if checkpoint:
                checkpoints.save(search, checkpoint, force=True)
    return _outcome(search, netlist)


def _outcome(search: Search, netlist: Path | None) -> Outcome:
    """The verdict comes from the plain analysis of the circuit that is exported, and not from the search's kernel."""
    program = search.state.best.genes
    circuit = tidied(grow(program))
    volts, fine_volts = response(circuit), response(circuit, FINE_HERTZ)
    judged, fine, met = worst(volts), worst(fine_volts, FINE_HERTZ), int((excess(volts) == 1).sum())
    kinds = [part.kind for part in circuit.parts]
    command = f"--seed {search.state.seed} --demes {search.demes} --size {search.size} --epochs {search.state.epoch}"
    text = spice.netlist(circuit, f"Grown by kbopt example filter {command}")
    first = "" if search.solved_in is None else f"; the error reached 0 in generation {search.solved_in}"
    return Outcome(
        lines=[
            f"{search.demes} × {search.size:,} programs evolved for {search.generation:,} generations, with "
            f"{CROSSOVER:.0%} crossover and {MUTATION:.0%} mutation{first}.",
            f"Circuits with a floating piece cannot be simulated: {search.unsimulated[0]:.2%} of the first "
            f"generation, {search.unsimulated[-1]:.2%} of the last.",
            f"The best program has {TREES.sizes(program)} nodes. Its circuit, with dead ends dropped and like parts "
            f"merged, has {kinds.count('L')} L and {kinds.count('C')} C:",
            *(f"  {line}" for line in spice.elements(circuit)),
            f"It meets the specification at {met} of {len(HERTZ)} frequencies: {_deviations(judged)}.",
            f"On a sweep of {len(FINE_HERTZ):,}, which evolution never saw: {_deviations(fine)}.",
        ],
        best=TREES.to_string(program),
        fitness=0 - float(error(volts)),
        goal=f"1 V ± 30 mV up to 1 kHz and under 1 mV from 2 kHz, at all {len(HERTZ)} frequencies",
        goal_met=met == len(HERTZ),
        draw=partial(plot.draw, search, volts, FINE_HERTZ, fine_volts),
        fields={
            "generations": search.generation,
            "solved_in_generation": search.solved_in,
            "frequencies_met": met,
            "worst_volts": judged._asdict(),
            "shortfall_volts": judged.shortfall._asdict(),
            "fine_sweep_worst_volts": fine._asdict(),
            "hertz": HERTZ,
            "volts": volts,
            "netlist": text,
            "error_by_generation": search.errors,
            "unsimulated_by_generation": search.unsimulated,
        },
        files={netlist: text} if netlist else {},
    )


def _deviations(found: Worst) -> str:
    ripple, leak = (
        _millivolts(volts) + (f" ({_millivolts(over)} too much)" if over else "")
        for volts, over in zip(found, found.shortfall, strict=True)
    )
    return f"the passband strays by up to {ripple}, and the stopband leaks up to {leak}"


def _millivolts(volts: float) -> str:
    return f"{1000 * volts:.4g} mV"
