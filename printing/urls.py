from django.urls import path

from campaigns.urls import CAMPAIGN
from journal.addresses import NOTE
from personas.urls import PERSONA

from .views import documents, handouts, jobs, pencil

PRINT = f"{CAMPAIGN}print/"

urlpatterns = [
    path(PRINT, documents.print_page, name="print"),
    path(f"{PRINT}<slug:slug>.pdf", documents.document_pdf, name="document"),
    path(f"{PRINT}<slug:slug>/", documents.document_page, name="printable"),
    path(f"{PRINT}jobs/<int:job_id>/", jobs.job, name="print-job"),
    path(f"{PRINT}jobs/<int:job_id>.pdf", jobs.job_pdf, name="print-job-pdf"),
    path(f"{NOTE}page.pdf", handouts.pdf, name="note-pdf"),
    path(f"{NOTE}print/", handouts.in_browser, name="note-print"),
    path(f"{NOTE}print/options/", handouts.options, name="note-print-options"),
    path(f"{PERSONA}sheet.pdf", documents.sheet_pdf, name="sheet-pdf"),
    path(f"{PERSONA}print/", documents.sheet_print, name="sheet-print"),
    path(f"{PERSONA}print/options/", documents.sheet_options, name="sheet-options"),
    path(f"{PERSONA}pencil/", pencil.without_code, name="pencil-without-code"),
    # Short, so that its QR code is coarse enough for any printer.
    path(f"{CAMPAIGN}p/<int:persona_id>/<slug:printout>/", pencil.pencil, name="pencil"),
]
