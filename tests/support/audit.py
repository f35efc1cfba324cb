from morigard_site.backoffice.audit import auditing


def faults_by_invariant():
    with auditing() as findings:
        return {invariant: list(found) for invariant, found in findings.items()}


def faults():
    return [fault for found in faults_by_invariant().values() for fault in found]
