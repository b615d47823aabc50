from tests.bench.case import DRAWS, READS, WRITES, autocomplete, slash

slash("roll", READS, "small", says="Total", dice="2d-1x3")
slash("roll", READS, "large", says="Totals", dice="20#500d100")
slash("roll", WRITES, "secret", says="Total", seat="ann", dice="3d", secret=True)
slash("check", READS, "number", says="vs 14", skill="14")
slash("check", READS, "character's skill", says="Thorndyke", seat="ann", skill="Mechanic")
autocomplete("check", "skill", "mec", says="Mechanic", seat="ann")
slash("contest", READS, says="Regular Contest", first="18", second="16", kind="regular")
slash("odds", DRAWS, "small", says="74.1%", dice="3d vs 12")
slash("odds", DRAWS, "large", says="Mean 350", dice="100d6")
slash("invent forecast", DRAWS, says="Median", project="Spy Ray")
