from morigard_site.backoffice.audit import audit_site


def faults():
    return [fault for found in audit_site().values() for fault in found]
