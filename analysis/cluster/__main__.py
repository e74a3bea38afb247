from analysis.cluster.command import main
from analysis.command import run

if __name__ == "__main__":
    run(main)
