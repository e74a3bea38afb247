from analysis.command import run
from analysis.corpus.command import main

if __name__ == "__main__":
    run(main)
