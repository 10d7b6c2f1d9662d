"""The regression example's search beside the same in DEAP: python benchmarks/gp_peers.py [--seeds N]

Both fit x⁴ + x³ + x² + x on the same points, with the same cost, limits, rates and number of evaluations, and
neither starts afresh. DEAP compiles each tree and runs it on all points at once with numpy. It also gets a cheap
clone in place of deepcopy, and the least squares for a whole generation in one call.
"""

import argparse
import random
import time
from statistics import mean, median

import numpy as np
from deap import base, gp, tools

from kbopt import ga
from kbopt.examples.regression import QUARTIC, breeding, formulas, points
from kbopt.examples.regression.fit import EXACT, PARSIMONY, Fit, errors, least_squares

SIZE, GENERATIONS = 1000, 30


def run_kbopt(fit, seed):
    """Each runner gives the best cost, and the size of every tree that it evaluated."""
    rng, sizes = np.random.default_rng(seed), []

    def cost(genes):
        sizes.extend(fit.trees.sizes(genes).tolist())
        return fit.cost(genes)

    run = ga.evolve(fit.trees.ramped(SIZE, rng, (1, 4)), cost, breeding(fit.trees, SIZE), rng)
    return ga.fittest(ga.until(run, steps=GENERATIONS)).cost, sizes


class Cost(base.Fitness):
    weights = (-1.0,)


class Tree(gp.PrimitiveTree):
    def __init__(self, nodes):
        super().__init__(nodes)
        self.fitness = Cost()


def run_deap(fit, seed):
    random.seed(seed)
    primitives, sizes = gp.PrimitiveSet("formula", 1), []
    for function in fit.trees.functions:
        primitives.addPrimitive(function.apply, len(function.arguments))

    def scored(trees):
        with np.errstate(all="ignore"):
            outputs = np.array([gp.compile(tree, primitives)(fit.points.inputs["x"]) for tree in trees])
            offset, scale = least_squares(outputs, fit.points.target)
            found = errors(offset + scale * outputs, fit.points.target)
        for tree, error in zip(trees, found.tolist(), strict=True):
            tree.fitness.values = (max(error, EXACT) * (1 + PARSIMONY * len(tree)),)
            sizes.append(len(tree))
        return trees

    def within_limits(child, parent):
        size = len(child)
        fits = size <= fit.trees.max_size and (size <= fit.trees.max_depth or child.height <= fit.trees.max_depth)
        return child if fits else Tree(parent)

    def grow(pset, type_):
        return gp.genGrow(pset, 0, 2, type_)

    population = scored([Tree(gp.genHalfAndHalf(primitives, 1, 4)) for _ in range(SIZE)])
    for _ in range(GENERATIONS):
        parents = tools.selTournament(population, SIZE - 1, 3)
        children = [Tree(parent) for parent in parents]
        for at in range(0, len(children) - 1, 2):
            if random.random() < 0.9:
                pair = gp.cxOnePointLeafBiased(children[at], children[at + 1], 0.1)
                children[at : at + 2] = map(within_limits, pair, parents[at : at + 2])
        for at, child in enumerate(children):
            if random.random() < 0.1:
                children[at] = within_limits(*gp.mutUniform(Tree(child), grow, primitives), child)
        population = [max(population, key=lambda tree: tree.fitness.wvalues), *scored(children)]
    return min(tree.fitness.values[0] for tree in population), sizes


LIBRARIES = {"kbopt.ga": run_kbopt, "DEAP": run_deap}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    seeds = range(max(parser.parse_args().seeds, 1))
    print("| Functions | Library | Evaluations | Mean nodes | Median CPU s | Time ÷ kbopt.ga's | Exact fits |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for functions in "+ - * /", "+ - * / sin cos exp log sqrt":
        trees = formulas.languages(functions, ["x"])[1]
        runs = {name: [] for name in LIBRARIES}
        for seed in seeds:
            fit = Fit(trees, points.from_formula(QUARTIC, np.random.default_rng(seed)).training)
            for name, solve in LIBRARIES.items():
                started = time.process_time()
                cost, sizes = solve(fit, seed)
                runs[name].append((time.process_time() - started, cost < 2 * EXACT, mean(sizes), len(sizes)))
        ours = median(seconds for seconds, *_ in runs["kbopt.ga"])
        for name in LIBRARIES:
            seconds, exact, nodes, evaluations = zip(*runs[name], strict=True)
            print(
                f"| `{functions}` | {name} | {mean(evaluations):,} | {mean(nodes):.1f} | {median(seconds):.2f} "
                f"| {median(seconds) / ours:.1f} | {sum(exact)} of {len(seeds)} |"
            )


if __name__ == "__main__":
    main()
