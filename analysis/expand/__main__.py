from analysis.start import start

if __name__ == "__main__":
    start("python -m analysis.expand", "analysis.commands.analyses", "EXPAND")
