"""The two maps of the sample Geoza campaign."""

from functools import cache

from games.sample_charts import Chart


@cache
def lake() -> bytes:
    chart = Chart(7)
    north = [(400, 470), (500, 350), (680, 330), (830, 250), (1010, 290), (1090, 400)]
    south = [(1190, 500), (1130, 640), (980, 690), (900, 800), (700, 820), (560, 740), (440, 700), (455, 590)]
    chart.water(
        north + south,
        [(735, 175), (800, 200), (850, 290)],
        [(1440, 330), (1300, 440), (1150, 500)],
        [(330, 1100), (470, 960), (640, 920), (720, 790)],
        islands=[(1030, 570, 48, 30), (640, 440, 30, 18)],
    )
    chart.compass((1360, 940))
    chart.clear((270, 130, 240, 105), (1010, 925, 150, 30), (1290, 610, 110, 36), (215, 868, 190, 32))
    chart.clear((1160, 262, 130, 30), (775, 225, 90, 60))
    chart.road((30, 520), (170, 600), (290, 560), (360, 600))
    chart.road((370, 560), (320, 420), (470, 280), (640, 270))
    chart.road((370, 640), (400, 770), (540, 840), (590, 1000), (760, 1070))
    chart.village((385, 610), 9)
    chart.village((660, 280), 3)
    chart.village((530, 850), 2)
    chart.mountains((820, 130, 290, 50), (1230, 170, 240, 75))
    chart.hills((190, 790, 170, 190), (190, 360, 150, 100), (1400, 330, 80, 70))
    chart.woods((1310, 620, 160, 170), (1180, 370, 90, 70), (540, 215, 55, 35), (200, 490, 80, 45))
    chart.marsh((960, 900, 260, 150))
    chart.tower((850, 480))
    chart.boat((590, 610))
    chart.name("Lake Orrow", (790, 660), 38, spread=True)
    chart.name("Telrak Hills", (215, 860), 25, spread=True)
    chart.name("The Reeds", (1010, 918), 25, spread=True)
    chart.name("Heron Wood", (1290, 600), 30)
    chart.name("The Grey Sisters", (1160, 255), 28)
    chart.name("Eelby", (660, 232))
    chart.name("Weirfoot", (470, 880))
    return chart.finished("The Lake Country", "as the ferrymen know it", (270, 125))


@cache
def town() -> bytes:
    chart = Chart(3)
    shore = [(1000, -60), (930, 170), (820, 330), (790, 540), (860, 730), (1060, 850), (1150, 1160)]
    chart.water([*shore, (1700, 1300), (1700, -200)], [(30, 990), (380, 930), (700, 960), (1080, 930)])
    chart.compass((1340, 900))
    chart.clear((240, 125, 220, 100), (520, 540, 75, 62))
    for start, end in (((790, 400), (990, 430)), ((770, 540), (1040, 540)), ((810, 670), (980, 630))):
        chart.planks(start, end)
    chart.wall((850, 130), (560, 170), (300, 300), (215, 505))
    chart.wall((215, 585), (290, 790), (560, 870), (880, 850))
    chart.hall((660, 470), 40, 24)
    for step in range(3):
        chart.hall((790 + step * 42, 745 + step * 24), 30, 13, -1)
    chart.road((30, 600), (120, 545), (230, 545))
    chart.streets(
        [(250, 545), (400, 560), (560, 530), (760, 540)],
        [(820, 200), (730, 330), (715, 540), (720, 700), (750, 790)],
        [(590, 230), (520, 370), (520, 560), (560, 700), (540, 800)],
        [(730, 340), (560, 340), (380, 370), (350, 560), (390, 730), (560, 710), (715, 680)],
    )
    chart.woods((110, 340, 90, 120), (130, 800, 100, 130), (660, 80, 190, 35))
    chart.marsh((700, 1020, 360, 45))
    for at in ((1090, 500), (1030, 680), (1260, 300)):
        chart.boat(at)
    chart.name("Lake Orrow", (1270, 590), 30, spread=True)
    chart.name("Hill Gate", (140, 510))
    chart.name("The Ferry Stairs", (1050, 385))
    return chart.finished("Tollen Quay", "within its walls", (240, 125))
