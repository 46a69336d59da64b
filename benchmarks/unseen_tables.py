"""Kinds of table written without sight of lesson 11's code. `guarantees.py` explains their form."""

import numpy as np
import pandas as pd


def size(rng, low=120, high=2000):
    """A number of rows; small tables are the most common."""
    return int(np.exp(rng.uniform(np.log(low), np.log(high))))


def groups(rng, fewest, most, low=200):
    """Each row's group number, with the rows of a group side by side."""
    count = max(8, 2 * size(rng, low) // (fewest + most))
    return np.repeat(np.arange(count), rng.integers(fewest, most + 1, count))


def standard(values):
    return (values - values.mean()) / (values.std() or 1)


def per_group(rng, group):
    return standard(rng.normal(size=group.max() + 1)[group])


def drift(rng, n, memory=0.98):
    """A hidden state that changes slowly from one row to the next."""
    steps = pd.Series(rng.normal(size=n + 200))
    return standard(steps.ewm(alpha=1 - memory).mean().to_numpy()[200:])


def measures(rng, n, shared=lambda: 0, noise=1.0, **typical):
    """Positive columns around typical values; `shared` draws the part that rows have in common."""
    table = pd.DataFrame(index=range(n))
    for name, value in typical.items():
        column = value * np.exp(0.2 * (shared() + rng.normal(0, noise, n)))
        table[name] = column.round().astype(int) if isinstance(value, int) else column.round(2)
    return table


def alike(rng, group, noise=0.2, **typical):
    """Measures that are close within a group, which lets a model recognise the group."""
    return measures(rng, len(group), lambda: per_group(rng, group), noise, **typical)


def drifting(rng, n, noise=0.2, **typical):
    return measures(rng, n, lambda: drift(rng, n), noise, **typical)


def outcome(rng, table, hidden=0, noise=0.6):
    """A score: an honest effect of every column so far, plus a hidden effect, plus noise."""
    honest = np.zeros(len(table))
    for _, column in table.items():
        if pd.api.types.is_numeric_dtype(column):
            honest += rng.normal() * standard(column.to_numpy(float))
        else:
            honest += rng.normal() * per_group(rng, pd.factorize(column)[0])
    score = standard(honest) + rng.uniform(1.1, 2.2) * hidden
    return standard(score + rng.normal(0, noise * rng.uniform(0.6, 1.4), len(table)))


def amount(score, typical, skew=0.3):
    return (typical * np.exp(skew * score)).round(2)


def classes(score, labels, cuts=(0,)):
    return np.array(labels)[np.digitize(score, cuts)]


def pick(rng, n, labels):
    """Independent draws of a category, the first labels being the most frequent."""
    weights = 1 / np.arange(2, len(labels) + 2)
    return rng.choice(labels, n, p=weights / weights.sum())


def codes(rng, group, pattern="{}"):
    numbers = rng.choice(90_000, group.max() + 1, replace=False) + 10_000
    return np.array([pattern.format(number) for number in numbers])[group]


def words(rng, count):
    syllables = [a + b for a in "bcdfglmnprstv" for b in ("a", "e", "i", "o", "an", "er")]
    return np.array(["".join(parts).title() for parts in rng.choice(syllables, (count, 3))])


def dates(steps, unit="D", start="2019-01-07"):
    return pd.Timestamp(start) + pd.to_timedelta(steps, unit=unit)


def gaps(rng, column, share=0.1):
    return column.mask(rng.random(len(column)) < share)


def shuffled(rng, table):
    return table.sample(frac=1, random_state=rng).reset_index(drop=True)


# Dependent rows: several for one person, place or thing.


def dep_football_seasons(rng):
    player = groups(rng, 2, 8)
    table = alike(rng, player, top_speed=30.0, passes=400, duels=120, km_per_match=9.0)
    table["market_value"] = amount(outcome(rng, table, per_group(rng, player)), 4e6, 0.7)
    table.insert(0, "Name", words(rng, player.max() + 1)[player])
    return shuffled(rng, table), "market_value", "Name"


def dep_forest_plots(rng):
    plot = groups(rng, 8, 35)
    table = alike(rng, plot, 0, altitude=800, pente=18.0)
    table["diametre"] = rng.gamma(6, 5, len(plot)).round(1)
    table["hauteur"] = amount(outcome(rng, table, per_group(rng, plot)), 19)
    return table.assign(placette=plot + 1), "hauteur", ("placette", "order")


def dep_speakers_in_the_index(rng):
    speaker = groups(rng, 15, 50)
    table = alike(rng, speaker, f0=160, f1=520, f2=1500, duration_ms=110)
    table["rhotic"] = outcome(rng, table, per_group(rng, speaker)) > 0
    table.index = codes(rng, speaker, "spk{}")
    return table.sample(frac=1, random_state=rng), "rhotic", "index"


def dep_anonymous_group_code(rng):
    group = rng.permutation(groups(rng, 4, 20))
    table = alike(rng, group, V1=3.0, V2=40.0, V3=7.0, V5=12.0)
    table["y"] = (outcome(rng, table, per_group(rng, group)) > 0.4).astype(int)
    table.insert(3, "V4", codes(rng, group).astype(int))
    return table, "y", "V4"


def dep_returning_shoppers(rng):
    # Many customers come once, a few come very often.
    visits = rng.zipf(1.9, size(rng, 100, 500)).clip(max=30)
    buyer = rng.permutation(np.repeat(np.arange(len(visits)), visits))
    table = alike(rng, buyer, 0, age=40, distance_km=12.0)
    table["basket"] = amount(outcome(rng, table, per_group(rng, buyer)), 45, 0.6)
    table["loyalty_card"] = gaps(rng, pd.Series(codes(rng, buyer), dtype=float))
    return table.assign(order_no=7000 + table.index), "basket", "loyalty_card"


def dep_two_eyes_per_patient(rng):
    patient = groups(rng, 2, 2)
    table = alike(rng, patient, 0.08, pressure=16.0, cornea=540, cup_ratio=0.5, rnfl=90.0)
    table["glaucoma"] = classes(outcome(rng, table, per_group(rng, patient), 0.3), ["no", "yes"])
    table["eye"], table["mrn"] = np.resize(["OD", "OS"], len(table)), codes(rng, patient)
    return table, "glaucoma", ("mrn", "order", "copies")


def dep_steel_heats(rng):
    heat = groups(rng, 3, 14)
    table = alike(rng, heat, 0.1, carbon=0.4, manganese=1.2, chromium=0.9, furnace_c=900)
    table["tensile_mpa"] = amount(outcome(rng, table, per_group(rng, heat)), 600, 0.1)
    table["heat"] = pd.Categorical(codes(rng, heat, "H-{}"))
    return table.sort_values("tensile_mpa"), "tensile_mpa", "heat"


def dep_cows_within_herds(rng):
    cow = groups(rng, 3, 9)
    table = alike(rng, cow, poids=620, ration_kg=21.0, taux_proteique=32.0)
    table["lait_litres"] = amount(outcome(rng, table, per_group(rng, cow)), 26, 0.2)
    table["elevage"], table["boucle"] = cow // 10 + 1, codes(rng, cow, "FR35{}")
    return shuffled(rng, table), "lait_litres", ("boucle", "elevage")


def dep_slides_in_file_names(rng):
    slide = groups(rng, 5, 25)
    table = alike(rng, slide, 0.3, red=150.0, green=90.0, blue=130.0, contrast=4.0)
    table["label"] = classes(outcome(rng, table, per_group(rng, slide)), ["benign", "tumour"])
    tile = table.groupby(slide).cumcount().astype(str)
    table["file"] = codes(rng, slide, "slide{}_tile") + tile + ".png"
    return table, "label", ("file", "order")


def dep_wearers_without_a_name(rng):
    # One file per wearer was stacked, so the row numbers start again for each wearer.
    wearer = groups(rng, 25, 80)
    table = alike(rng, wearer, 0.3, acc_x=1.0, acc_y=2.0, gyro=5.0, pulse=90)
    table["effort"] = classes(outcome(rng, table, per_group(rng, wearer)), [1, 2, 3], (-0.5, 0.5))
    table.index = table.groupby(wearer).cumcount().to_numpy()
    return table, "effort", ("order", "index")


def dep_country_panel(rng):
    country = groups(rng, 12, 12)
    table = alike(rng, country, gdp=9000, schooling=9.0, urban_pct=45.0)
    table["co2"] = amount(outcome(rng, table, per_group(rng, country)), 4, 0.6)
    table["country"], table["year"] = words(rng, len(table))[country], 2008 + table.index % 12
    return table.set_index(["country", "year"]), "co2", ("country", "year", "order")


def dep_pupils_in_schools(rng):
    school = rng.permutation(groups(rng, 12, 45, low=400))
    table = alike(rng, school, 0, effectif=450, ips=100.0)
    table["boursier"], table["absences"] = rng.random(len(table)) < 0.3, rng.poisson(4, len(table))
    table["note"] = (11 + 3 * outcome(rng, table, per_group(rng, school), 1)).round().clip(0, 20)
    return table.assign(uai=codes(rng, school, "07{}K")), "note", "uai"


def dep_game_rounds(rng):
    # Every snapshot of a match carries the result of that match.
    match = groups(rng, 4, 12)
    table = alike(rng, match, gold=9000, kills=20, wards=30, team_rating=1500)
    score = pd.Series(outcome(rng, table, per_group(rng, match)))
    table["blueWins"] = score.groupby(match).transform("mean") > 0
    table["gameId"] = codes(rng, match, "45191{}").astype(np.int64)
    return shuffled(rng, table), "blueWins", "gameId"


# Dependent rows: recorded over time.


def dep_hourly_power(rng):
    table = drifting(rng, n := size(rng, 300, 3000), temp=12.0, wind=6.0, humidity=55)
    daily = 0.5 * np.sin(np.arange(n) * np.pi / 12)
    table["load_mw"] = amount(outcome(rng, table, drift(rng, n) + daily), 900, 0.15)
    return table.set_index(dates(np.arange(n), "h")), "load_mw", ("index", "order")


def dep_bike_counts_newest_first(rng):
    table = drifting(rng, n := size(rng, 200), temperature=14.0, vent=15)
    table["passages"] = rng.poisson(amount(outcome(rng, table, drift(rng, n)), 800))
    table["jour"] = dates(np.arange(n)).strftime("%d/%m/%Y")
    return table[::-1].reset_index(drop=True), "passages", ("jour", "order")


def dep_shuffled_house_sales(rng):
    table = measures(rng, n := size(rng, 250), area=95, plot_m2=400, rooms=4)
    day = rng.integers(0, 2200, n)
    table["price"] = amount(outcome(rng, table, standard(day)), 250_000).round(-3)
    return table.assign(sold=dates(day).strftime("%b %d, %Y")), "price", "sold"


def dep_kiln_log_without_a_clock(rng):
    table = drifting(rng, n := size(rng, 200), TI_101=800.0, PI_204=3.0, FI_310=55.0)
    table["free_lime"] = amount(outcome(rng, table, drift(rng, n, 0.95)), 1.5)
    return table, "free_lime", "order"


def dep_server_epoch_seconds(rng):
    table = drifting(rng, n := size(rng, 300), cpu=35.0, mem=2000, requests=300)
    table["slow"] = (outcome(rng, table, drift(rng, n)) > 0.9).astype(int)
    table["ts"] = 1_690_000_000 + rng.integers(20, 400, n).cumsum()
    return shuffled(rng, table), "slow", "ts"


def dep_year_and_month_columns(rng):
    month = rng.integers(0, 72, n := size(rng, 300))
    table = measures(rng, n, pieces=5, anciennete=8)
    backlog = standard(drift(rng, 72, 0.9) + np.linspace(0, 4, 72))[month]
    table["delai_jours"] = amount(outcome(rng, table, backlog), 40).round()
    table["annee"], table["mois"] = 2017 + month // 12, month % 12 + 1
    return table, "delai_jours", ("annee", "mois")


def dep_river_stations(rng):
    days, count = rng.integers(40, 130), rng.integers(4, 12)
    station, day = np.tile(np.arange(count), days), np.repeat(np.arange(days), count)
    table = alike(rng, station, 0.4, flow=12.0, ph=7.0, conductivity=400)
    hidden = per_group(rng, station) + drift(rng, days, 0.9)[day]
    table["nitrate"] = amount(outcome(rng, table, hidden), 15)
    table["gauge"], table["sampled"] = codes(rng, station, "W{}"), dates(day, "W").date
    return table, "nitrate", ("gauge", "sampled", "order")


def dep_engines_wearing_out(rng):
    engine = groups(rng, 30, 110)
    table = alike(rng, engine, 0.1, s1=640.0, s2=47.0, s3=9.0)
    table["unit"], table["cycle"] = engine + 1, table.groupby(engine).cumcount() + 1
    table["s4"] = (20 + 0.05 * table["cycle"] + rng.normal(size=len(table))).round(2)
    table["RUL"] = np.bincount(engine)[engine] - table["cycle"]
    return table, "RUL", ("unit", "cycle", "order")


def dep_train_delays_by_day(rng):
    # A bad day delays all its trains, but says nothing about the next day.
    day = groups(rng, 8, 30)
    table = alike(rng, day, 0, rain_mm=4.0, temp_c=12.0)
    table["line"] = pick(rng, len(day), ["North", "Coast", "Airport", "Valley"])
    table["late"] = outcome(rng, table, per_group(rng, day)) > 0.4
    table["service_day"] = dates(day).strftime("%Y%m%d").astype(int)
    return table.sort_values(["line", "service_day"]), "late", ("service_day", "order")


# Dependent rows: repeated or augmented.


def dep_adverts_scraped_twice(rng):
    table = measures(rng, n := size(rng, 120, 1000), mileage=80_000, power=110, age=7)
    table["fuel"] = pick(rng, n, ["petrol", "diesel", "hybrid"])
    table["price"] = amount(outcome(rng, table, noise=1.2), 12_000).round(-1)
    table = pd.concat([table, table.sample(frac=rng.uniform(0.25, 0.8), random_state=rng)])
    return shuffled(rng, table).rename_axis("ad").reset_index(), "price", "copies"


def dep_oversampled_defaults(rng):
    table = measures(rng, n := size(rng, 150, 1200), income=32_000, loan=9000, age=41)
    table["default"] = (outcome(rng, table, noise=1.5) > 1.1).astype(int)
    extra = table[table["default"] == 1].sample(int(0.7 * n), replace=True, random_state=rng)
    return shuffled(rng, pd.concat([table, extra])), "default", "copies"


def dep_jittered_seeds(rng):
    table = measures(rng, size(rng, 60, 400), area=15.0, length=6.0, width=3.0, groove=5.0)
    variety = classes(outcome(rng, table, noise=1.2), ["A", "B", "C"], (-0.5, 0.5))
    versions = [table * rng.normal(1, 0.008, table.shape) for _ in range(rng.integers(2, 6))]
    table = pd.concat([version.assign(variety=variety) for version in versions])
    return shuffled(rng, table), "variety", "copies"


# Independent rows: each is a fresh draw, whatever the file looks like.


def iid_runners_with_bib_numbers(rng):
    table = measures(rng, n := size(rng), age=38, weekly_km=45, resting_pulse=58)
    table["finish_minutes"] = amount(outcome(rng, table), 240, 0.15)
    table["bib"], table["runner"] = rng.permutation(n) + 1, words(rng, n)
    return table.sort_values("finish_minutes", ignore_index=True), "finish_minutes", None


def iid_beetles_sorted_by_species(rng):
    table = measures(rng, size(rng, 100, 500), elytra=9.0, antenna=4.0, tibia=3.0).round(1)
    species = ["auratus", "nemoralis", "violaceus"]
    table["species"] = classes(outcome(rng, table, noise=0.25), species, (-0.45, 0.45))
    return table.sort_values("species", ignore_index=True), "species", None


def iid_flats_sorted_by_surface(rng):
    table = measures(rng, n := size(rng), surface=55, charges=120)
    table["dpe"] = pick(rng, n, list("DCEBFGA"))
    table["loyer"] = amount(outcome(rng, table, standard(table["surface"])), 750).round()
    return table.sort_values("surface", ignore_index=True), "loyer", None


def iid_churn_with_signup_dates(rng):
    table = measures(rng, n := size(rng), monthly_fee=35.0, data_gb=12.0)
    table["contract"] = pick(rng, n, ["monthly", "one year", "two years"])
    table["churn"] = classes(outcome(rng, table), ["No", "Yes"], (0.7,))
    table["customer_id"] = codes(rng, np.arange(n), "C-{}")
    return table.assign(signup=dates(rng.integers(0, 1500, n))), "churn", None


def iid_tick_box_survey(rng):
    n = size(rng)
    table = pd.DataFrame({f"Q{i}": pick(rng, n, [4, 3, 5, 2, 1]) for i in range(1, 5)})
    table["satisfait"] = classes(outcome(rng, table), ["non", "oui"])
    table["Horodateur"] = dates(rng.integers(1, 90, n).cumsum(), "min").astype(str)
    return table, "satisfait", None


def iid_mushroom_categories(rng):
    n = size(rng)
    traits = {"cap": "xfkb", "odour": "nfay", "gills": "bn", "ring": "otn", "habitat": "dgp"}
    table = pd.DataFrame({name: pick(rng, n, list(levels)) for name, levels in traits.items()})
    table["class"] = classes(outcome(rng, table, noise=0.15), ["e", "p"])
    return table, "class", None


def iid_rare_weld_defects(rng):
    table = measures(rng, n := size(rng, 600, 3000), current=180.0, voltage=24.0, speed=6.0)
    table["defect"] = outcome(rng, table) > 1.9
    return table.assign(serial=np.arange(n) + 550_000), "defect", None


def iid_claims_mostly_zero(rng):
    table = measures(rng, n := size(rng, 400, 3000), driver_age=44, bonus=70, power=6)
    table["region"] = pick(rng, n, [f"R{number}" for number in range(11, 24)])
    table["claim"] = (outcome(rng, table, noise=1.5) > 0.9) * rng.lognormal(7, 1.2, n).round()
    return table.set_index(pd.Index(codes(rng, np.arange(n)), name="policy")), "claim", None


def iid_turbine_strong_predictors(rng):
    table = measures(rng, size(rng), wind_speed=8.0, air_density=1.2, blade_m=40)
    power = table["wind_speed"] ** 3 * table["air_density"] * table["blade_m"] ** 2 / 1500
    return table.assign(kw=(power * rng.normal(1, 0.03, len(table))).round(1)), "kw", None


def iid_wide_gene_table(rng):
    table = measures(rng, n := size(rng, 100, 250), **{f"g{i:03}": 8.0 for i in range(80)})
    table["status"] = classes(outcome(rng, table.iloc[:, :6]), ["control", "case"])
    return table.set_axis(codes(rng, np.arange(n), "GSM{}")), "status", None


def iid_salaries_by_occupation(rng):
    table = measures(rng, n := size(rng, 400), age=40, hours=36)
    table["occupation"] = pick(rng, n, ["clerk", "sales", "nurse", "driver", "teacher", "cook"])
    table["education"] = pick(rng, n, [12, 14, 10, 16, 9, 17, 11, 13, 15, 20])
    table["salary"] = amount(outcome(rng, table), 30_000, 0.45).round(-3)
    return table, "salary", None


def iid_wheat_random_treatments(rng):
    n = size(rng, 100, 500)
    table = pd.DataFrame(
        {"azote": rng.choice([0, 60, 120, 180], n), "irrigue": rng.random(n) < 0.5}
    )
    table["variete"] = pick(rng, n, words(rng, 6))
    table["rendement"] = amount(outcome(rng, table), 70, 0.15)
    table = table.sort_values(["variete", "azote"], ignore_index=True)
    return table.assign(pot=np.arange(n) + 1), "rendement", None


def iid_dictionary_words(rng):
    table = measures(rng, n := size(rng), letters=7, log_frequency=3.0, neighbours=5)
    table["reaction_ms"] = amount(outcome(rng, table), 620, 0.12)
    table["word"] = words(rng, n)
    return table.drop_duplicates("word").sort_values("word").set_index("word"), "reaction_ms", None


def iid_patients_with_gaps(rng):
    table = measures(rng, n := size(rng), imc=26.0, glycemie=1.0, tension=125)
    table["diabete"] = (outcome(rng, table) > 0.6).astype(int)
    table["imc"], table["glycemie"] = gaps(rng, table["imc"]), gaps(rng, table["glycemie"], 0.35)
    table["naissance"] = dates(rng.integers(0, 20_000, n), start="1940").strftime("%d/%m/%Y")
    return table.assign(patient_id=np.arange(n) + 1), "diabete", None


def iid_tickets_in_arrival_order(rng):
    table = measures(rng, n := size(rng), words=60, attachments=2)
    table["topic"] = pick(rng, n, ["roads", "waste", "lighting", "noise", "parks"])
    table["hours_to_close"] = amount(outcome(rng, table), 30, 1.0)
    return table.set_index(dates(rng.exponential(5, n).cumsum(), "h")), "hours_to_close", None


def iid_anonymous_competition(rng):
    table = measures(rng, n := size(rng), **{f"x{i}": 10.0 for i in range(8)})
    table["x8"] = rng.integers(0, 8, n)
    table["target"] = (outcome(rng, table, noise=1.2) > 0).astype(int)
    return table.assign(x9=pick(rng, n, codes(rng, np.arange(60))), x10=1), "target", None


def iid_filtered_wine_sample(rng):
    table = measures(rng, size(rng, 300, 3000), alcohol=11.0, acidity=7.0, sugar=3.0).round(1)
    table["quality"] = (5.7 + 0.9 * outcome(rng, table, noise=1)).round().astype(int)
    return table.sample(frac=0.5, random_state=rng).sort_index(), "quality", None


def iid_used_bikes_model_year(rng):
    # The year describes the bike, as its age would; all the prices are from the same day.
    table = measures(rng, n := size(rng), km=25_000, engine_cc=600)
    table["year"] = 2023 - rng.poisson(6, n)
    table["make"] = pick(rng, n, words(rng, 10))
    return table.assign(price=amount(outcome(rng, table), 4500).round(-2)), "price", None


def iid_parcels_with_postcodes(rng):
    table = measures(rng, n := size(rng), poids_kg=2.0, distance=300)
    table["retard"] = outcome(rng, table) > 0.8
    table["code_postal"] = pick(rng, n, rng.integers(100, 9600, 150) * 10)
    return table.assign(suivi=codes(rng, np.arange(n), "6A{}FR")), "retard", None


def iid_board_game_ratings(rng):
    table = measures(rng, n := size(rng), complexity=2.5, min_age=10)
    table["minutes"] = pick(rng, n, [30, 60, 45, 90, 20, 120, 15, 180, 10, 240, 75])
    table["rating"] = amount(outcome(rng, table), 6.5, 0.1).clip(1, 10)
    return table.sort_values("rating", ascending=False), "rating", None


def iid_text_messages(rng):
    vocabulary, n = words(rng, 300), size(rng, 100, 1000)
    texts = pd.Series([" ".join(pick(rng, rng.integers(4, 20), vocabulary)) for _ in range(n)])
    table = pd.DataFrame({"length": texts.str.len(), "has_link": rng.random(n) < 0.2})
    table["label"] = classes(outcome(rng, table), ["ham", "spam"], (0.9,))
    return table.assign(text=texts), "label", None


def iid_symptom_checklist(rng):
    signs, n = ["fever", "cough", "rash", "nausea", "fatigue", "headache", "chills"], size(rng)
    table = pd.DataFrame({sign: rng.binomial(1, rng.uniform(0.1, 0.5), n) for sign in signs})
    table["triage"] = classes(outcome(rng, table), ["home", "doctor", "urgent"], (0.2, 1.6))
    return table, "triage", None


def iid_stars_with_coordinates(rng):
    table = measures(rng, n := size(rng), u=19.0, g=18.0, r=17.0, parallax=2.0)
    table["type"] = classes(outcome(rng, table), list("MKGFA"), (-0.3, 0.5, 1.2, 2))
    table["ra"], table["dec"] = rng.uniform(0, 360, n), rng.uniform(-90, 90, n)
    table["field"] = rng.integers(1, 40, n)
    return table.sort_values("ra", ignore_index=True), "type", None


def iid_gym_trial_two_arms(rng):
    table = measures(rng, n := size(rng, 100, 600), age=35, squat_before=80)
    table["group"] = rng.choice(["control", "training"], n)
    table["gain_kg"] = (5 + 3 * outcome(rng, table, noise=1)).round(1)
    table["subject"] = [f"S{number:03}" for number in range(n)]
    return table.sort_values("group"), "gain_kg", None


def iid_calls_with_durations(rng):
    table = measures(rng, n := size(rng), time=240, balance=1500, days_since_last=30)
    table["subscribed"] = classes(outcome(rng, table), ["no", "yes"], (1.0,))
    table["month"] = pick(rng, n, ["may", "jul", "aug", "jun", "nov", "apr", "feb"])
    table["day"], table["Unnamed: 0"] = rng.integers(1, 29, n), np.arange(n)
    return table, "subscribed", None


# The first word of a function's name says whether its rows are dependent or independent.
KINDS = {name: kind for name, kind in globals().items() if name.startswith(("dep_", "iid_"))}
