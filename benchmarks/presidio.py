"""Writes texts as JSON lines, each with its labels and what Presidio's pattern recognisers find.

usage: presidio.py OUT SEED [CORPORA]
"""
import json
import random
import sys
from pathlib import Path

import tldextract
from faker import Faker
from presidio_analyzer import predefined_recognizers as known
from presidio_evaluator import data_generator as generator

KINDS = {"CREDIT_CARD": "CARD", "IBAN_CODE": "IBAN", "US_SSN": "SSN",
         "EMAIL_ADDRESS": "EMAIL", "PHONE_NUMBER": "PHONE"}
RECOGNISERS = [known.CreditCardRecognizer(), known.IbanRecognizer(), known.UsSsnRecognizer(),
               known.EmailRecognizer(), known.PhoneRecognizer()]
LOCALES = ["en_GB", "de_DE", "fr_FR", "es_ES", "it_IT", "nl_NL", "pl_PL", "pt_PT"]

# Use the list of domain endings that comes with the package, instead of fetching it.
tldextract.extract = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)


def sentences(seed):
    # The provider of hospitals' names would fetch them, and no template has one.
    providers = [provider for provider in generator.presidio_additional_entity_providers
                 if provider.__name__ != "HospitalProvider"]
    faker = generator.PresidioSentenceFaker(
        "en_US", lower_case_ratio=0.05, entity_providers=providers, random_seed=seed)
    for sample in faker.generate_new_fake_sentences(10_000):
        yield sample.full_text, [(KINDS[span.entity_type], span.start_position, span.end_position)
                                 for span in sample.spans if span.entity_type in KINDS]


def records():
    """Customers as a tool returns them, with ids and times beside the personal data."""
    american, european = Faker("en_US"), [Faker(locale) for locale in LOCALES]
    for _ in range(1_000):
        local = random.choice(european)
        personal = {"CARD": american.credit_card_number(), "IBAN": local.iban(),
                    "SSN": american.ssn(), "EMAIL": local.email(),
                    "PHONE": random.choice([american, local]).phone_number()}
        fields = [(kind.lower(), value) for kind, value in personal.items()] + [
            ("order_id", american.numerify("%" + "#" * random.randint(8, 18))),
            ("created", random.randint(1_500_000_000_000, 1_800_000_000_000)),
            ("etag", american.sha1()), ("uuid", american.uuid4()), ("score", random.random())]
        random.shuffle(fields)
        text = json.dumps(dict(fields))
        written = {kind: json.dumps(value) for kind, value in personal.items()}
        yield text, [(kind, text.index(value) + 1, text.index(value) + len(value) - 1)
                     for kind, value in written.items()]


def results(corpora):
    texts = set()
    for name in ["conversations.jsonl", "injections.jsonl"]:
        for line in (corpora / name).open(encoding="utf-8"):
            texts.update(message["content"] for message in json.loads(line)["messages"]
                         if message["role"] == "tool" and message["content"])
    return [(text, []) for text in sorted(texts)]


def span(text, kind, start, end, score=1):
    """Java counts UTF-16 units."""
    start, end = (len(text[:at].encode("utf-16-le")) // 2 for at in (start, end))
    return {"kind": kind, "start": start, "end": end, "score": score}


def main(out, seed, corpora=None):
    sets = {"sentences": sentences(int(seed)), "records": records(),
            "results": results(Path(corpora)) if corpora else []}
    with open(out, "w", encoding="utf-8") as lines:
        for name, samples in sets.items():
            for text, labels in samples:
                found = [span(text, KINDS[hit.entity_type], hit.start, hit.end, hit.score)
                         for recogniser in RECOGNISERS
                         for hit in recogniser.analyze(text, recogniser.supported_entities)]
                print(json.dumps({"set": name, "text": text, "presidio": found,
                                  "labels": [span(text, *label) for label in labels]}), file=lines)


main(*sys.argv[1:])
