from analysis.start import start

if __name__ == "__main__":
    start("python -m analysis.evaluate", "analysis.commands.evaluate", "EVALUATE")
