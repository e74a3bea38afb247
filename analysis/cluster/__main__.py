from analysis.start import start

if __name__ == "__main__":
    start("python -m analysis.cluster", "analysis.commands.analyses", "CLUSTER")
