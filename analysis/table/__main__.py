from analysis.start import start

if __name__ == "__main__":
    start("python -m analysis.table", "analysis.commands.analyses", "TABLE")
