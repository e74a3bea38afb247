from analysis.command import run
from analysis.evaluate.command import main

if __name__ == "__main__":
    run(main)
