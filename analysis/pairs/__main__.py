from analysis.command import run
from analysis.pairs.command import main

if __name__ == "__main__":
    run(main)
