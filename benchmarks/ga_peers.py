"""kbopt.ga beside DEAP, PyGAD and pymoo: python benchmarks/ga_peers.py [--seeds N]

All run one algorithm, each with its own operators: tournaments of 3, variation, and children that replace their
parents. A peer gets the whole-array fitness where it can take one, and DEAP a cheap clone in place of deepcopy.
A run ends when it has spent the evaluations, and its result is the best cost that it evaluated within them.
"""

import argparse
import random
import time
from dataclasses import dataclass
from statistics import mean, median, stdev

import numpy as np
import pygad
from deap import base, tools
from numba import njit
from pymoo.algorithms.soo.nonconvex.ga import GA, FitnessSurvival
from pymoo.core.crossover import Crossover
from pymoo.core.mutation import Mutation
from pymoo.core.problem import Problem
from pymoo.operators.crossover.pntx import TwoPointCrossover
from pymoo.operators.mutation.bitflip import BitflipMutation
from pymoo.operators.selection.tournament import TournamentSelection
from pymoo.optimize import minimize

from kbopt import ga

FLOW, DISTANCE = np.random.default_rng(0).integers(10, size=(2, 33, 33)).astype(float)


def zeros(genes):
    return genes.shape[-1] - genes.sum(axis=-1)


# Compiled, as the keyboard's cost is. Every library gets this same function.
@njit(fastmath=True)
def assignment(genes):
    costs = np.empty(len(genes))
    for row, places in enumerate(genes):
        total = 0.0
        for i, place in enumerate(places):
            for j in range(len(places)):
                total += FLOW[i, j] * DISTANCE[place, np.uintp(places[j])]
        costs[row] = total
    return costs


@dataclass
class Run:
    """One run's problem, and its count of evaluations."""

    bits: bool
    length: int
    size: int
    generations: int
    seed: int
    evaluations: int = 0
    best: float = np.inf

    @property
    def left(self):
        return max(self.size * (self.generations + 1) - self.evaluations, 0)

    def first(self):
        return (ga.bits if self.bits else ga.permutations)(self.size, self.length, np.random.default_rng(self.seed))

    def costs(self, genes):
        return self.counted((zeros if self.bits else assignment)(genes))

    def counted(self, costs):
        if self.left:
            self.best = min(self.best, np.min(costs[: self.left]))
        self.evaluations += min(len(costs), self.left)
        return costs


def run_kbopt(run):
    vary = ga.chain(ga.two_point(), ga.flip()) if run.bits else ga.swap()
    step = ga.generation(ga.Brood(run.size, ga.tournament(3), vary))
    for _ in ga.evolve(run.first(), run.costs, step, np.random.default_rng([run.seed, 1])):
        if not run.left:
            return


class Cost(base.Fitness):
    weights = (-1.0,)


class Individual(list):
    def __init__(self, genes):
        super().__init__(genes)
        self.fitness = Cost()


def run_deap(run):
    random.seed(run.seed)
    population = [Individual(genes) for genes in run.first().astype(int).tolist()]
    while True:
        costs = [run.length - sum(one) for one in population] if run.bits else assignment(np.array(population)).tolist()
        for one, cost in zip(population, run.counted(costs), strict=True):
            one.fitness.values = (cost,)
        if not run.left:
            return
        population = [Individual(one) for one in tools.selTournament(population, run.size, 3)]
        if run.bits:
            for mother, father in zip(population[::2], population[1::2], strict=True):
                tools.cxTwoPoint(mother, father)
        for one in population:
            if run.bits:
                tools.mutFlipBit(one, 1 / run.length)
            else:  # DEAP's own shuffle draws for every gene, which is slower.
                a, b = random.sample(range(run.length), 2)
                one[a], one[b] = one[b], one[a]


def run_pygad(run):
    rng = np.random.default_rng([run.seed, 1])

    # Whole-array mutations, so that PyGAD makes the same moves as the others.
    def mutate(genes, _):
        return genes ^ (rng.random(genes.shape) < 1 / run.length) if run.bits else ga.swap()(genes, rng)

    pygad.GA(
        num_generations=10 * run.generations,
        num_parents_mating=run.size,
        initial_population=run.first().astype(int),
        gene_type=int,
        fitness_func=lambda _, genes, places: -run.costs(np.asarray(genes, int)),
        fitness_batch_size=run.size,
        parent_selection_type="tournament",
        K_tournament=3,
        keep_elitism=0,
        keep_parents=0,
        crossover_type="two_points" if run.bits else None,
        mutation_type=mutate,
        on_generation=lambda _: None if run.left else "stop",
        random_seed=run.seed,
        suppress_warnings=True,
    ).run()


def run_pymoo(run):
    rng = np.random.default_rng([run.seed, 1])

    class Costs(Problem):
        def _evaluate(self, genes, out, *args, **kwargs):
            out["F"] = run.costs(genes if run.bits else genes.astype(int)).astype(float)

    class Copy(Crossover):
        def _do(self, problem, genes, **kwargs):
            return genes

    class Swap(Mutation):
        def _do(self, problem, genes, **kwargs):
            return ga.swap()(genes, rng)

    class Children(FitnessSurvival):
        def _do(self, problem, pop, n_survive=None, **kwargs):
            return super()._do(problem, pop[-n_survive:], n_survive=n_survive, **kwargs)

    def winners(pop, entrants, **kwargs):
        return entrants[np.arange(len(entrants)), pop.get("F")[entrants, 0].argmin(axis=1)][:, None]

    algorithm = GA(
        pop_size=run.size,
        sampling=run.first(),
        selection=TournamentSelection(winners, pressure=3),
        crossover=TwoPointCrossover(prob=1.0) if run.bits else Copy(1, 1, prob=1.0),
        mutation=BitflipMutation(prob_var=1 / run.length) if run.bits else Swap(),
        survival=Children(),
        eliminate_duplicates=False,
    )
    minimize(Costs(n_var=run.length), algorithm, ("n_eval", run.left), seed=run.seed)


LIBRARIES = {"kbopt.ga": run_kbopt, "DEAP": run_deap, "PyGAD": run_pygad, "pymoo": run_pymoo}
PROBLEMS = {"OneMax, 100 bits": (True, 100, 300, 100), "Assignment, 33 genes": (False, 33, 100, 500)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    seeds = range(max(parser.parse_args().seeds, 2))
    assignment(ga.permutations(1, 33, np.random.default_rng(0)))
    print("| Problem | Library | Evaluations | Median CPU s | Time ÷ kbopt.ga's | Best cost, mean ± s.e. |")
    print("|---|---|--:|--:|--:|--:|")
    for problem, settings in PROBLEMS.items():
        seconds, runs = {name: [] for name in LIBRARIES}, {name: [] for name in LIBRARIES}
        for seed in seeds:
            for name, solve in LIBRARIES.items():
                run, started = Run(*settings, seed), time.process_time()
                solve(run)
                seconds[name].append(time.process_time() - started)
                assert not run.left, f"{name} stopped early"
                runs[name].append(run)
        for name in LIBRARIES:
            taken, costs = median(seconds[name]), [float(run.best) for run in runs[name]]
            print(
                f"| {problem} | {name} | {runs[name][0].evaluations:,} | {taken:.3f} "
                f"| {taken / median(seconds['kbopt.ga']):.1f} "
                f"| {mean(costs):,.1f} ± {stdev(costs) / len(costs) ** 0.5:.1f} |"
            )


if __name__ == "__main__":
    main()
