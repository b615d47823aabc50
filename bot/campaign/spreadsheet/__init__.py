"""The campaign as a workbook, and a spreadsheet loaded into the campaign."""
