"""The cells of the first sheet of an Excel workbook."""

import io
import warnings
import zipfile

from mpcompile.errors import Error, LimitError

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
MAX_UNPACKED_BYTES = 2**30


def workbook_rows(data: bytes, origin: str) -> list[tuple[int, list[str]]]:
    """Return each row's number and cells. A formula counts as the value that was saved with it."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked <= MAX_UNPACKED_BYTES:
            with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
                book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
                sheet = book.worksheets[0]
                sheet.reset_dimensions()  # some programs state them wrongly
                return [
                    (number, ["" if value is None else str(value) for value in row])
                    for number, row in enumerate(sheet.iter_rows(values_only=True), 1)
                    if row
                ]
    except MemoryError:
        raise
    except Exception as error:  # openpyxl lets through whatever the zip and XML readers raise
        raise Error(
            f"{origin} is damaged, or is no .xlsx workbook ({error}); save it again, or as CSV"
        ) from None
    raise LimitError(f"{origin} unpacks to more than the limit of 1 GiB; save it as CSV")
