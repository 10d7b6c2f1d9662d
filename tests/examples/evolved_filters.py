"""Programs that evolution found: the "best" field of each command's output, with --json."""

EVOLVED = {
    "kbopt example filter --seed 0": """
        (FLIP (SERIES (TO-GROUND (SERIES (TO-GROUND (TO-GROUND (L (+ 0.39 (+ 0.195 -0.425)) END) (C 0.008 END))
        (SERIES (C 0.008 END) (TO-INPUT WIRE CUT))) (L (+ -0.735 0.629) (TO-GROUND (L (+ 0.798 -0.28) END) (SERIES (C
        0.008 END) (TO-INPUT WIRE CUT))))) (SERIES (C 0.008 END) (FLIP (TO-INPUT WIRE CUT)))) (FLIP (SERIES (TO-GROUND
        (TO-GROUND (SERIES (TO-GROUND (TO-GROUND (L (+ 0.39 (+ (+ 0.195 -0.425) (+ -0.192 0.208))) END) (C 0.008 END))
        (SERIES (C 0.008 END) (TO-INPUT WIRE CUT))) (L (+ 0.39 (+ (+ 0.008 -0.425) (+ -0.192 0.208))) (L (+ 0.39 (+ (+
        -0.732 0.235) (+ 0.798 -0.28))) END))) (SERIES (C 0.008 END) (FLIP (TO-INPUT WIRE CUT)))) (SERIES (C 0.008
        END) (FLIP (TO-INPUT WIRE CUT)))) (L (+ -0.109 0.629) (SERIES END WIRE))))))
    """,
    "kbopt example filter --seed 3": """
        (SERIES (L (+ -0.378 -0.268) (TO-GROUND (SERIES (L (+ -0.378 (+ 0.422 (+ 0.662 0.163))) (L -0.058 (TO-GROUND
        (PARALLEL (L (+ 0.662 0.163) (FLIP (FLIP (TO-GROUND (TO-OUTPUT (L 0.445 END) (L (+ 0.422 (+ -0.378 (+ 0.422 (+
        0.662 0.163)))) END)) (SERIES (C (+ -0.337 0.756) END) (FLIP (TO-INPUT (TO-OUTPUT END CUT) (C 0.044
        END)))))))) (SERIES (FLIP CUT) CUT)) (FLIP (FLIP (C -0.824 (SERIES CUT WIRE))))))) (SERIES (L (+ -0.378 (+
        0.422 (+ 0.662 0.163))) (TO-GROUND (PARALLEL (L 0.56 (SERIES END WIRE)) (L -0.058 (TO-GROUND (SERIES (FLIP
        CUT) CUT) (FLIP (FLIP (C -0.019 END)))))) (FLIP (FLIP (C -0.019 END))))) (TO-OUTPUT (L 0.445 END) WIRE)))
        (FLIP (FLIP (C -0.019 END))))) END)
    """,
}
